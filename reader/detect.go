package reader

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
)

const (
	headSize    = 64 << 10
	maxHeadSize = 2 * maxRecordSize
)

// finding is what a detector makes of the head of a file. Its zero value
// stands for "cannot tell yet".
type finding struct {
	layout  layout
	start   int // where the first block starts
	skipped int // titles before that
}

// detect settles the layout, and moves the window to the first block.
func (t *textSource) detect(opts Options) error {
	w := &t.window
	comments, err := t.skipComments()
	if err != nil {
		return err
	}
	var found finding
	seen := 0
	err = w.offer(headSize, maxHeadSize, func(head []byte, final bool) (_ bool, err error) {
		if !final && len(head) > headSize && len(head) < min(seen+seen/2, maxHeadSize) {
			return false, nil // looking anew after each small read would take quadratic time
		}
		seen = len(head)
		if final && len(head) == 0 && !comments {
			found.layout = plainLines(nil, opts)
		} else if found, err = detectLayout(head, final, opts); err == nil && found.layout == nil && final {
			if isOwnHeader(head) {
				header, _, _ := titlesOf(head)
				found.layout = plainLines(header, opts)
			} else {
				err = whyNoPuzzle(head, true, len(t.warnings) > 0)
			}
		}
		return found.layout != nil, err
	})
	if errors.Is(err, errWindowFull) {
		err = whyNoPuzzle(w.buf, false, false)
	}
	if placed, ok := errors.AsType[*lineError](err); ok {
		placed.line += w.line
	}
	if err != nil {
		return err
	}
	for number, rest := w.line, w.buf[:found.start]; len(rest) > 0; number++ {
		var line []byte
		if line, rest = cutLine(rest); isIgnored(trim(line)) {
			t.warnings = warnOfComment(t.warnings, number, line)
		}
	}
	w.drop(found.start)
	t.layout, t.skipped = found.layout, found.skipped
	return nil
}

// isOwnHeader recognises the whole of a CSV file that gridmill wrote with no record.
func isOwnHeader(text []byte) bool {
	line, rest := cutLine(text)
	return len(rest) == 0 && slices.Contains(strings.Split(string(line), ","), "puzzle")
}

// skipComments passes the empty lines and comments at the top, however many,
// and reports whether there was a comment.
func (t *textSource) skipComments() (comments bool, err error) {
	w := &t.window
	for done := false; !done && err == nil; {
		n := 0
		err = w.offer(headSize, maxRecordSize+len("\r\n"), func(text []byte, final bool) (bool, error) {
			for number := w.line; n < len(text); number++ {
				line, rest := cutLine(text[n:])
				complete := final || len(rest) > 0 || text[len(text)-1] == '\n'
				if line = trim(line); !isIgnored(line) {
					done = complete || len(line) > len(byteOrderMark)
					break
				} else if !complete {
					break
				}
				t.warnings = warnOfComment(t.warnings, number, line)
				comments, n = comments || len(line) > 0, len(text)-len(rest)
			}
			done = done || final
			return done || n > 0, nil
		})
		w.drop(n)
	}
	if bytes.HasPrefix(w.buf, []byte(byteOrderMark)) {
		w.drop(len(byteOrderMark))
	}
	if errors.Is(err, errWindowFull) {
		err = tooLong(w.line, w.buf)
	}
	return comments, err
}

// detectLayout looks at the head of a file. The lines of its errors count from 0.
func detectLayout(head []byte, final bool, opts Options) (finding, error) {
	if found, isJSON, err := detectJSON(head, final, opts); isJSON {
		return found, err
	}
	top := scanTop(wholeLines(head, final))
	if err := refuseBinary(head[:top.binaryEnd(len(head))]); err != nil {
		return finding{}, err
	}
	if top.longLine >= 0 {
		return finding{}, &lineError{top.longLine, errRecordTooLong}
	}
	if top.hasRows {
		return detectGrids(top.text, final, opts)
	}
	if len(top.sample) == 0 {
		return finding{}, nil
	}
	if err := refuseOtherSize(top.sample); err != nil {
		return finding{}, err
	}
	if found, isTable, err := detectTable(&top, final, opts); isTable {
		return found, err
	}
	skipped, count, header := titlesOf(top.text[:top.start])
	l, err := newLines(top.sample, header, skipped, opts)
	if err != nil {
		return finding{}, err
	}
	return finding{l, top.start, count}, nil
}

// top describes the whole lines at the head of a file.
type top struct {
	text       []byte
	start, end int      // of the first line that is a record; end is 0 if there is none
	sample     [][]byte // the first lines that hold attempts
	hasRows    bool     // the rows of a grid come before any such line
	longLine   int64    // one over the limit before the first record, or -1
}

// binaryEnd returns how much of the head must be text. Stray bytes after the
// first record are no more than damage.
func (t *top) binaryEnd(headLength int) int {
	if t.end == 0 {
		return headLength
	}
	return t.end
}

func scanTop(text []byte) top {
	t := top{text: text, longLine: -1}
	rows := 0
	for number, rest := int64(0), text; len(rest) > 0 && len(t.sample) < sampleSize; number++ {
		start := len(text) - len(rest)
		var line []byte
		if line, rest = cutLine(rest); len(line) > maxRecordSize && t.end == 0 {
			t.longLine = number
			break
		}
		if line = trim(line); isIgnored(line) {
			continue
		}
		if isAttempt(line) {
			if t.sample = append(t.sample, line); t.end == 0 {
				t.start, t.end = start, len(text)-len(rest)
			}
		} else if t.end == 0 {
			// Fewer rows could be a count or a date.
			if classifyRow(line, new([9]byte)) == goodRow {
				rows++
			}
			if t.hasRows = rows == 3; t.hasRows {
				t.end = len(text) - len(rest)
				break
			}
		}
	}
	return t
}

// isAttempt tells a record, however damaged, from a title.
func isAttempt(line []byte) bool {
	cells := count(line, cellClass)
	if cells >= attemptCells && isNumberedHeader(line) {
		return false
	}
	if len(findSlots(line, nil)) > 0 {
		return true
	}
	// Cells that damage has left in short pieces.
	if cells >= attemptCells && count(line, digitClass) > 0 && 10*count(line, letterClass) < cells {
		return true
	}
	// What gridmill writes as text for a malformed record.
	dashes, words := 0, bytes.Fields(line)
	for _, word := range words {
		if string(word) == "-" || string(word) == "null" {
			dashes++
		}
	}
	if dashes > 0 && bytes.Contains(line, []byte("malformed")) {
		return true
	}
	words = slices.DeleteFunc(words, func(word []byte) bool { return count(word, digitClass) == len(word) })
	return dashes > 0 && dashes <= 4 && dashes == len(words) && !is(line[len(line)-1], digitClass)
}

// isNumberedHeader recognises the names 0 to 80, or 1 to 81, above a column for each cell.
func isNumberedHeader(line []byte) bool {
	var numbers []byte
	for _, c := range line {
		if is(c, digitClass) {
			numbers = append(numbers, c)
		}
	}
	var want []byte
	for n := int64(1); n < gridCells; n++ {
		want = strconv.AppendInt(want, n, 10)
	}
	return bytes.Contains(numbers, want)
}

// titles are the lines above the first record, which are skipped again where
// joining files repeats them.
type titles map[string]bool

func (t titles) has(line []byte) bool { return t[string(line)] }

func titlesOf(text []byte) (all titles, count int, last []byte) {
	all = titles{}
	for line := range bytes.Lines(text) {
		if line = trim(line); isIgnored(line) || isBareSeparators(line) {
			continue
		}
		all[string(line)] = true
		if count++; seek(line, 0, letterClass) < len(line) {
			last = line
		}
	}
	return all, count, last
}
