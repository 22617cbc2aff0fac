package reader

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// table is the layout with a record in each row of CSV.
type table struct {
	roles
	opts        Options
	separator   byte
	width       int      // cells in a usual row
	openColumns int      // how many of them hold grids with blanks
	names       []string // of all columns
	kept        []string
	titles      titles
	header      string // the puzzle column's name in the file, if it has a header
	// loose reads the rows that do not fit, where neither a header nor a second
	// grid makes the place of the puzzle matter.
	loose *lines
}

func (t *table) columns() []string { return t.kept }

func (t *table) cut(b *Block, text []byte, final bool) (int, error) {
	text = wholeLines(text, final)
	if bytes.IndexByte(text, '"') < 0 {
		return byLine{}.cut(b, text, final)
	}
	n := 0
	for range b.maxRecords {
		length, _ := rowLengthIn(text[n:], t.separator, final)
		if length == 0 {
			break
		}
		n += length
	}
	return n, nil
}

func (t *table) parse(b *Block, into *Batch) error {
	text := b.text
	quotes := bytes.IndexByte(text, '"') >= 0
	for number := b.position.Line; len(text) > 0; number++ {
		row, rest := cutLine(text)
		if !quotes || bytes.IndexByte(row, '"') < 0 {
			if text = rest; t.opts.Keep || !t.parseSimple(row, number, into) {
				t.parseRow(row, number, false, into)
			}
			continue
		}
		length, unclosed := rowLengthIn(text, t.separator, true)
		spansLines := length > len(text)-len(rest)
		if spansLines {
			row = bytes.TrimRight(text[:length], "\r\n")
		}
		t.parseRow(row, number, unclosed, into)
		if text = text[length:]; spansLines {
			t.warnOfSwallowed(number, into)
			number += countLines(row)
		}
	}
	return nil
}

// parseSimple takes a row with no quotes that has 81 bare cells wherever a grid belongs.
func (t *table) parseSimple(row []byte, number int64, into *Batch) bool {
	if len(row) < gridCells || !is(row[0], cellClass|letterClass) && row[0] != t.separator ||
		bytes.Count(row, []byte{t.separator}) != t.width-1 {
		return false
	}
	var answer []byte
	if t.opts.Answers && t.answer >= 0 {
		if answer = t.gridAt(row, t.answer); answer == nil {
			return false
		}
	}
	puzzle := t.gridAt(row, t.puzzle)
	if puzzle == nil || !into.addCells(number, puzzle) {
		return false
	}
	if answer != nil {
		into.setAnswer(answer)
	}
	return true
}

// gridAt returns the 81 bytes that start a column, if a separator follows them.
func (t *table) gridAt(row []byte, column int) []byte {
	if column >= t.width {
		return nil
	}
	for range column {
		row = row[bytes.IndexByte(row, t.separator)+1:]
	}
	if len(row) < gridCells || len(row) > gridCells && row[gridCells] != t.separator ||
		!is(row[0], cellClass) || !is(row[gridCells-1], cellClass) {
		return nil
	}
	return row[:gridCells]
}

func (t *table) parseRow(row []byte, number int64, unclosed bool, into *Batch) {
	if row = trimRow(row); isIgnored(row) {
		into.Warnings = warnOfComment(into.Warnings, number, row)
		return
	}
	cells := into.scratch.splitRow(row, t.separator)
	puzzle := cellAt(cells, t.puzzle)
	if len(puzzle) < gridCells && !unclosed {
		if isEmptyRow(cells) {
			return
		}
		if t.titles.has(trim(row)) || t.header != "" && strings.EqualFold(string(puzzle), t.header) {
			into.Skipped++
			return
		}
	}

	cause := ""
	if unclosed {
		cause = "a quote is never closed"
	} else if len(cells) != t.width {
		cause = t.checkRagged(cells, into)
	}
	switch {
	case cause != "":
		into.addFault(number, cause)
	case len(puzzle) == gridCells && into.addCells(number, puzzle):
	case t.loose != nil && readValue(puzzle, &into.scratch.slots).shape < whole && holdsPuzzle(row):
		t.loose.parseLine(trim(row), number, into)
		return
	default:
		into.addValue(number, puzzle)
	}
	if t.opts.Answers && t.answer >= 0 {
		t.storeAnswer(into, cellAt(cells, t.answer), row)
	}
	if t.opts.Keep {
		t.keepCells(cells, into)
	}
}

// checkRagged says why a row of unusual width cannot be trusted, if it cannot:
// a lost separator moves the answer into the puzzle's place, and a lost line end
// hides a second record.
func (t *table) checkRagged(cells [][]byte, into *Batch) string {
	open := 0
	for i := 0; i < len(cells) && len(cells) > t.width; i++ {
		if s := readValue(cells[i], &into.scratch.slots); s.shape != absent && s.hasBlanks(cells[i]) {
			open++
		}
	}
	suspect := open > max(t.openColumns, 1)
	if puzzle := cellAt(cells, t.puzzle); t.answersDue && !suspect {
		s := readValue(puzzle, &into.scratch.slots)
		suspect = s.shape == whole && !s.hasBlanks(puzzle) && len(cellAt(cells, t.answer)) < gridCells
	}
	if suspect {
		return fmt.Sprintf("the row has %s where others have %d, so its grids are out of place", plural(len(cells), "column"), t.width)
	}
	return ""
}

func (t *table) keepCells(cells [][]byte, into *Batch) {
	for i, cell := range cells {
		switch {
		case i == t.puzzle || i == t.answer:
		case i < len(t.names):
			into.keep(t.names[i], cell, false)
		case len(cell) > 0:
			into.keep(unnamed(i), cell, false)
		}
	}
}

// warnOfSwallowed tells of a puzzle inside the last row's quotes. Two stray
// quotes make valid CSV of all the rows between them.
func (t *table) warnOfSwallowed(number int64, into *Batch) {
	for i, cell := range into.scratch.cells {
		_, later := cutLine(cell)
		if i != t.puzzle && i != t.answer && len(into.Warnings) == 0 && holdsPuzzle(later) {
			into.Warnings = append(into.Warnings, Fault{Line: number, Cause: "a quoted cell runs over lines that hold a puzzle, which is read as part of it"})
		}
	}
}

func cellAt(cells [][]byte, i int) []byte {
	if i >= len(cells) {
		return nil
	}
	return bytes.TrimSpace(cells[i])
}

func isEmptyRow(cells [][]byte) bool {
	return !slices.ContainsFunc(cells, func(cell []byte) bool { return len(bytes.TrimSpace(cell)) > 0 })
}
