package reader

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxRecordSize = 1 << 20
	// Blocks start small, so that a short input reaches every worker, and grow.
	minBlockSize, maxBlockSize = 8 << 10, 256 << 10
	// A record costs far more memory than a very short line does.
	maxBlockRecords = 4096

	byteOrderMark = "\uFEFF"
)

var errRecordTooLong = errors.New("a record is longer than the limit of 1 MiB")

// A layout is one way to write puzzles as text.
type layout interface {
	parser
	// cut returns how much of text, which starts at b.position, is whole
	// records, or 0 if it must see more. It takes some of a final text, or fails.
	cut(b *Block, text []byte, final bool) (int, error)
}

// textSource cuts text into blocks where its layout says.
type textSource struct {
	layout
	input  *input
	window window
	frames *frameWalker // nil unless the file is zstd that allows a seek
	utf16  bool
	state  int

	// What lay before the first block.
	skipped  int
	warnings []Fault
}

func openText(in *input, opts Options) (source, error) {
	t := &textSource{input: in, window: window{r: in.content, line: 1}}
	t.utf16 = strings.HasPrefix(in.magic, "\xFF\xFE") || strings.HasPrefix(in.magic, "\xFE\xFF")
	t.window.prompt = opts.Prompt && in.file == nil && in.codec == nil
	if t.utf16 {
		t.window.r = transform.NewReader(in.content, unicode.BOMOverride(transform.Nop))
	} else if in.codec == zstdCodec && in.file != nil {
		t.frames = &frameWalker{file: in.file}
	}
	if err := refuseKnownBinary(in.magic); err != nil {
		return nil, err
	}
	return t, t.detect(opts)
}

func (t *textSource) next(b *Block) error {
	w := &t.window
	b.position = Position{Offset: w.offset, Line: w.line, State: t.state}
	if t.frames != nil {
		t.frames.advance(w.offset)
		b.position.Frame, b.position.FrameOffset = t.frames.at, t.frames.offset
	}
	n := 0
	size := int(min(max(w.offset/16, minBlockSize), maxBlockSize))
	// Far more text than its records need would be scanned again for every block.
	size = min(size, max(minBlockSize, 128*b.maxRecords))
	err := w.offer(size, maxRecordSize+len("\r\n"), func(text []byte, final bool) (_ bool, err error) {
		b.items, b.endState = b.items[:0], t.state
		b.skipped, b.warnings = t.skipped, append(b.warnings[:0], t.warnings...)
		if n, err = t.cut(b, text, final); err == nil && final && len(text) == 0 {
			err = io.EOF
		}
		return n > 0, err
	})
	if errors.Is(err, errWindowFull) {
		return tooLong(w.line, w.buf)
	} else if err != nil {
		return err
	}
	b.text = w.take(n, b.text)
	t.state, t.skipped, t.warnings = b.endState, 0, nil

	b.inputOffset = t.input.raw.count.Load()
	if t.input.codec == nil && !t.utf16 {
		b.inputOffset = w.offset
	}
	return nil
}

func tooLong(line int64, text []byte) error {
	err := errRecordTooLong
	first, rest := cutLine(text)
	if _, fault := valueEnd(trim(first), 0, 0); errors.Is(fault, errTooDeep) {
		err = fault
	} else if len(rest) > 0 && bytes.Count(first, []byte{'"'})%2 == 1 {
		err = fmt.Errorf("%w; a quote on this line is never closed", err)
	}
	return &lineError{line, err}
}

func (t *textSource) resume(p Position) error {
	w := &t.window
	if p.Offset == w.offset {
		return nil
	}
	at, offset := p.Offset, p.Offset
	if t.frames != nil {
		at, offset = p.Frame, p.FrameOffset
		*t.frames = frameWalker{file: t.input.file, at: at, offset: offset}
	}
	seekable := t.frames != nil || t.input.file != nil && t.input.codec == nil && !t.utf16
	if seekable && offset > w.offset+int64(len(w.buf)) {
		if err := t.input.seek(at); err != nil {
			return err
		}
		*w = window{r: t.input.content, offset: offset}
	}
	if err := w.skipTo(p.Offset); err != nil {
		return err
	}
	w.line, t.state, t.skipped, t.warnings = p.Line, p.State, 0, nil
	return nil
}

func (t *textSource) close() {}

// byLine is the cutting of layouts whose records are single lines.
type byLine struct{}

func (byLine) cut(b *Block, text []byte, final bool) (int, error) {
	text = wholeLines(text, final)
	if countLines(text) <= int64(b.maxRecords) {
		return len(text), nil
	}
	rest := text
	for range b.maxRecords {
		_, rest = cutLine(rest)
	}
	return len(text) - len(rest), nil
}

// trim takes off spaces, and the byte-order mark that joining files leaves inside them.
func trim(text []byte) []byte {
	if len(text) > 0 && text[0] == byteOrderMark[0] {
		text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	}
	return bytes.TrimSpace(text)
}

// isIgnored reports whether a trimmed line is empty or a comment. Ctrl-Z is how
// DOS programs end a file.
func isIgnored(line []byte) bool {
	return len(line) == 0 || line[0] == '#' && !startsWithCellError(line) ||
		bytes.HasPrefix(line, []byte("//")) || string(line) == "\x1A"
}

// startsWithCellError recognises what a spreadsheet saves for a failed formula.
// Such a row is a damaged record, and no comment.
func startsWithCellError(line []byte) bool {
	switch string(line[:seek(line, 0, breakClass)]) {
	case "#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!":
		return true
	}
	return false
}

// isBareSeparators reports whether a line is a table row with every cell empty.
func isBareSeparators(line []byte) bool { return len(bytes.Trim(line, ",;\t \"")) == 0 }

// warnOfComment appends a first warning if the comment holds a puzzle.
func warnOfComment(warnings []Fault, line int64, comment []byte) []Fault {
	if len(warnings) == 0 && holdsPuzzle(comment) {
		return append(warnings, Fault{Line: line, Cause: "a comment holds a puzzle, which is skipped with it"})
	}
	return warnings
}
