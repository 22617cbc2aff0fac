package pipeline

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
)

const shownMessages = 20

// A console is all that a run says to the user. It lifts the progress bar out
// of the way of each message.
type console struct {
	out  io.Writer
	mute bool // the bar alone

	mutex          sync.Mutex
	bar            *progressbar.ProgressBar
	records, bytes int64
	shown, hidden  int64
	warnedInput    int         // plus one
	held           *transcript // takes the messages in place of out
}

// A transcript is a shard's messages, kept until the shards are merged.
type transcript struct {
	Warnings []warning `json:"warnings,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
	Hidden   int64     `json:"more_notes,omitempty"`
}

type warning struct {
	Input int    `json:"input"`
	Text  string `json:"text"`
}

func (c *console) beginPass() { c.warnedInput = 0 }

// record holds back the messages of the next pass.
func (c *console) record(into *transcript) { c.held, c.shown = into, 0 }

func (c *console) replay(t *transcript) {
	for _, w := range t.Warnings {
		c.warn(w)
	}
	c.note(t.Notes, t.Hidden)
}

// take shows a finished task's messages, and counts it towards the bar.
func (c *console) take(t *task) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.records += t.tally.records
	c.bytes += t.bytes
	if t.warning != "" {
		c.warn(warning{t.input, t.warning})
	}
	c.note(t.notes, t.hidden)
}

// warn shows one warning for each input.
func (c *console) warn(w warning) {
	if c.warnedInput == w.Input+1 {
		return
	}
	if c.warnedInput = w.Input + 1; c.held != nil {
		c.held.Warnings = append(c.held.Warnings, w)
	} else {
		c.say(w.Text)
	}
}

func (c *console) note(notes []string, more int64) {
	room := min(int64(len(notes)), shownMessages-c.shown)
	more += int64(len(notes)) - room
	if c.shown += room; c.held != nil {
		c.held.Notes = append(c.held.Notes, notes[:room]...)
		c.held.Hidden += more
		return
	}
	c.hidden += more
	for _, note := range notes[:room] {
		c.say(note)
	}
}

func (c *console) say(message string) {
	if !c.mute {
		c.liftBar()
		fmt.Fprintln(c.out, message)
	}
}

func (c *console) liftBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
	}
}

// report writes to a stream that may be the same terminal.
func (c *console) report(w io.Writer, lines []byte) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.liftBar()
	_, err := w.Write(lines)
	return err
}

func (c *console) finish() {
	if c.hidden > 0 {
		c.say(fmt.Sprintf("and %d more messages like these", c.hidden))
	}
}

// printable keeps a file's name from driving a terminal.
func printable(name string) string {
	if utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return name
	}
	return strconv.QuoteToGraphic(name)
}
