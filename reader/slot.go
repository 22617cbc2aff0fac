package reader

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/solver"
)

const (
	gridCells = 81
	markCells = 9 * gridCells
	// So many cells together are an attempt at a puzzle, and never a title or note.
	attemptCells = 40
)

// Classes of bytes.
const (
	digitClass = 1 << iota
	blankClass
	letterClass
	breakClass // ends a word

	cellClass = digitClass | blankClass
)

var classOf = func() (table [256]uint8) {
	for c := byte('a'); c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = letterClass, letterClass
	}
	for class, members := range map[uint8]string{digitClass: "123456789", blankClass: "._xX*", breakClass: " \t\r\n,;:|"} {
		for _, c := range members {
			table[c] = class
		}
	}
	table['0'] = cellClass
	return table
}()

func is(c byte, class uint8) bool { return classOf[c]&class != 0 }

// count returns how many bytes of text are in the class.
func count(text []byte, class uint8) (n int) {
	for _, c := range text {
		if is(c, class) {
			n++
		}
	}
	return n
}

// pass returns where the run of a class that starts at text[i] ends.
func pass(text []byte, i int, class uint8) int {
	for i < len(text) && is(text[i], class) {
		i++
	}
	return i
}

// seek returns the first place from i on that holds a byte of the class, or len(text).
func seek(text []byte, i int, class uint8) int {
	for i < len(text) && !is(text[i], class) {
		i++
	}
	return i
}

type shape uint8

const (
	absent    shape = iota // nothing like a grid
	damaged                // an attempt at one
	whole                  // 81 cells
	pencilled              // 729 pencilmarks
)

// slot is a stretch of text that holds a grid, or was meant to.
type slot struct {
	start, end int
	shape      shape
	grid       solver.Grid // if whole
}

// findSlots returns the slots of a line in order, in the memory of dst.
func findSlots(line []byte, dst []slot) []slot {
	dst = dst[:0]
	for i := pass(line, 0, breakClass); i < len(line); i = pass(line, i, breakClass) {
		if end := i + gridCells; end == len(line) || end < len(line) && is(line[end], breakClass) {
			dst = append(dst, slot{start: i, end: end, shape: whole})
			if dst[len(dst)-1].grid.SetText((*[gridCells]byte)(line[i:])) {
				i = end
				continue
			}
			dst = dst[:len(dst)-1]
		}
		end := seek(line, i, breakClass)
		if end-i >= attemptCells {
			dst = appendWordSlots(dst, line[:end], i)
		} else if isSpreadsheetNumber(line[i:end]) {
			dst = append(dst, slot{start: i, end: end, shape: damaged})
		}
		i = end
	}
	// Separated cells can lie only in the stretches that are left.
	unspaced, from := len(dst), 0
	for k := range unspaced + 1 {
		to, next := len(line), 0
		if k < unspaced {
			to, next = dst[k].start, dst[k].end
		}
		if to-from > attemptCells {
			dst = appendSeparated(dst, line[:to], from)
		}
		from = next
	}
	if len(dst) > unspaced {
		slices.SortFunc(dst, func(a, b slot) int { return a.start - b.start })
	}
	return dst
}

// appendWordSlots looks into the long word line[start:]. A grid may touch
// punctuation, but a letter beside it could be a mistyped cell.
func appendWordSlots(dst []slot, line []byte, start int) []slot {
	first, intact := len(dst), false
	for i := seek(line, start, cellClass); i < len(line); {
		s := slot{start: i, end: pass(line, i, cellClass), shape: damaged}
		run := line[i:s.end]
		i = seek(line, s.end, cellClass)
		switch {
		case s.start > start && is(line[s.start-1], letterClass):
			s.start--
		case s.end < len(line) && is(line[s.end], letterClass):
			s.end++
		case len(run) == gridCells && s.grid.SetText((*[gridCells]byte)(run)):
			s.shape = whole
		case len(run) == markCells:
			if _, ok := readMarks(run); ok {
				s.shape = pencilled
			}
		}
		if s.shape != damaged || len(run) >= attemptCells && count(run, digitClass) > 0 {
			dst, intact = append(dst, s), intact || s.shape != damaged
		}
	}
	if intact || len(dst) == first && !isGarbledGrid(line[start:]) {
		return dst
	}
	// Rows with slashes between them are one word of about that length.
	if dst = appendSeparated(dst[:first], line, start); len(dst) == first+1 && dst[first].shape == whole {
		return dst
	}
	return append(dst[:first], slot{start: start, end: len(line), shape: damaged})
}

// isGarbledGrid recognises a word of about a grid's length whose cells are
// broken up by stray characters, or by blanks of a kind that we do not take.
func isGarbledGrid(word []byte) bool {
	cells := count(word, cellClass) + bytes.Count(word, []byte("-")) + bytes.Count(word, []byte("?"))
	return len(word) >= gridCells-3 && len(word) <= gridCells+9 && cells >= 72 && count(word, digitClass) > 0
}

// isSpreadsheetNumber recognises a grid that was taken for a number, as in 4.3E+78.
func isSpreadsheetNumber(word []byte) bool {
	plus := bytes.IndexByte(word, '+')
	if plus < 2 || word[plus-1]|0x20 != 'e' {
		return false
	}
	word = bytes.Replace(bytes.Trim(word, `"`), []byte(","), []byte("."), 1)
	x, err := strconv.ParseFloat(string(word), 64)
	return err == nil && x >= 1e39 && x <= 1e81
}

// readMarks reads 729 cells, in which each digit has its own place among nine.
func readMarks(text []byte) (marks solver.Pencilmarks, ok bool) {
	for i, c := range text {
		if c == '1'+byte(i%9) {
			marks[i/9] |= 1 << (i % 9)
		} else if !is(c, blankClass) {
			return marks, false
		}
	}
	return marks, true
}

// readValue reads a column's value, which may have only punctuation around its
// grid. Unless it is intact, the slot covers all of the text.
func readValue(text []byte, scratch *[]slot) slot {
	*scratch = findSlots(text, *scratch)
	slots, all := *scratch, slot{end: len(text), shape: damaged}
	if isSpreadsheetNumber(text) {
		return all
	}
	if len(slots) == 0 {
		all.shape = absent
		return all
	}
	const content = cellClass | letterClass
	if s := slots[0]; s.shape != damaged && count(text[:s.start], content)+count(text[s.end:], content) == 0 {
		return s
	}
	return all
}

// holdsPuzzle reports whether an intact grid lies anywhere in text.
func holdsPuzzle(text []byte) bool {
	return len(text) >= gridCells && slices.ContainsFunc(findSlots(text, nil), func(s slot) bool {
		// A row of stars or dots is decoration.
		return s.shape != damaged && count(text[s.start:s.end], digitClass) > 0
	})
}

// hasBlanks reports whether the slot of text looks more like a puzzle than an answer.
func (s *slot) hasBlanks(text []byte) bool {
	if s.shape == whole {
		return s.grid.Clues() < gridCells
	}
	text = text[s.start:s.end]
	return s.shape == pencilled || count(text, blankClass) > 1 && !isSpreadsheetNumber(text)
}
