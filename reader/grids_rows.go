package reader

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// rowKind is what a line is in a file of grids.
type rowKind uint8

const (
	titleRow rowKind = iota
	goodRow          // nine cells
	badRow           // nearly that
	stubRow          // a few cells: what is left of a row, or a title such as "007"
	ruleRow
	emptyRow
	fillerRow  // bars or brackets alone
	puzzleLine // a whole puzzle, or an attempt at one
	endOfText
)

// classifyRow reads a trimmed line, and fills cells if it is a good row.
func classifyRow(line []byte, cells *[9]byte) rowKind {
	var n, digits, dashes, strokes, strays int
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case is(c, cellClass):
			if cells[min(n, 8)] = c; is(c, digitClass) {
				digits++
			}
			n++
		case is(c, breakClass) || strings.IndexByte(`!+[](){}"'&\`, c) >= 0:
		case n == 9 && isIgnored(line[i:]):
			i = len(line)
		case c == '-' || c == '=' || c == '~' || c == '?':
			dashes++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(line[i:])
			if i += size - 1; strings.ContainsRune("─━═—–", r) {
				strokes++
			} else if (r < '\u2500' || r > '\u257F') && r != '\u00A0' && r != '¦' {
				strays++
			}
		case c != '/':
			strays++
		}
	}
	others := dashes + strokes + strays
	switch {
	case digits == 0 && strays == 0 && (dashes >= 3 || strokes > 0 || n > 11):
		return ruleRow
	case n == 9 && others == 0:
		return goodRow
	case n+others == 0 && isBareSeparators(line):
		return emptyRow
	case n+others == 0:
		return fillerRow
	case n >= 7 && others == 0, n+others >= 8 && n+others <= 10 && strays <= 2 && (others <= 2 || n+others == 9):
		return badRow
	case n >= 3 && others == 0 && (line[0] == '0' || digits < len(bytes.TrimRight(line, ".:)"))):
		return stubRow
	}
	return titleRow
}

// isLooseRow reports whether a line could be a row whose blanks are left out, or
// are some one character that is no blank here.
func isLooseRow(line []byte) bool {
	size, blank := 0, rune(0)
	for _, r := range string(line) {
		switch {
		case r < utf8.RuneSelf && is(byte(r), breakClass), r >= '\u2500' && r <= '\u257F', strings.ContainsRune(`[]"'`, r):
			continue
		case r < utf8.RuneSelf && is(byte(r), cellClass):
		case blank != 0 && r != blank:
			return false
		default:
			blank = r
		}
		size++
	}
	return size <= 9
}

// gridRow is a line of a file of grids, with what separates it from the one before.
type gridRow struct {
	kind       rowKind
	cells      [9]byte
	start, end int // in the text, with the line end
	line       int64
	// gap weighs the empty lines and rules before the row. Equal gaps play the
	// same part: between bands, say, and not between grids.
	gap    int
	spaced bool // the gap has an empty line
}

func (r *gridRow) hasCells() bool { return r.kind == goodRow || r.kind == badRow }

const maxGap = 64

// rowScanner gives random access to the rows ahead of a place in the text.
type rowScanner struct {
	block *Block
	text  []byte
	at    int
	line  int64
	ahead []gridRow
}

// peek returns the i-th line ahead that is not empty, a rule or a comment. It
// returns the line that ends a run of rows for every i from there on.
func (s *rowScanner) peek(i int) *gridRow {
	for len(s.ahead) <= i {
		n := len(s.ahead)
		if n > 0 && !s.ahead[n-1].hasCells() {
			return &s.ahead[n-1]
		}
		row := s.scan()
		if row.kind == stubRow {
			if row.kind = titleRow; n > 0 && n < 9 && row.gap == 0 {
				row.kind = badRow
			}
		}
		s.ahead = append(s.ahead, row)
	}
	return &s.ahead[i]
}

func (s *rowScanner) scan() (row gridRow) {
	for s.at < len(s.text) {
		line, rest := cutLine(s.text[s.at:])
		row.start, row.end, row.line = s.at, len(s.text)-len(rest), s.line
		s.at, s.line = row.end, s.line+1
		if line = trim(line); len(line) > 0 && isIgnored(line) {
			s.block.warnings = warnOfComment(s.block.warnings, row.line, line)
			continue
		}
		if row.kind = classifyRow(line, &row.cells); row.kind != ruleRow && len(line) >= attemptCells && isAttempt(line) {
			row.kind = puzzleLine
		}
		switch row.kind {
		case emptyRow:
			row.gap, row.spaced = min(row.gap+2, maxGap), true
		case ruleRow:
			row.gap = min(row.gap+1, maxGap)
		case fillerRow:
		default:
			return row
		}
	}
	row.kind, row.end = endOfText, len(s.text)
	return row
}

// minLooseRows is how many loose rows together are a grid. One alone may be a title.
const minLooseRows = 5

// looseRows returns how many of the nine lines ahead are loose rows, and the last
// of them. It is not sure if the text ends among them.
func (s *rowScanner) looseRows() (rows int, last gridRow, sure bool) {
	probe := rowScanner{block: s.block, text: s.text, at: s.ahead[0].start, line: s.ahead[0].line}
	for ; rows < 9; rows++ {
		row := probe.scan()
		if row.kind == endOfText || row.kind == goodRow || !isLooseRow(trim(s.text[row.start:row.end])) {
			return rows, last, row.kind != endOfText
		}
		last = row
	}
	return rows, last, true
}

// take consumes n lines, and returns where they end. What was seen beyond them
// is scanned again, so that it reads the same whether or not a block ends here.
func (s *rowScanner) take(n int) int {
	last := s.ahead[n-1]
	s.at, s.line, s.ahead = last.end, last.line+1, s.ahead[:0]
	return last.end
}
