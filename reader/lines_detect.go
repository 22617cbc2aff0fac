package reader

import (
	"bytes"
	"slices"
	"strconv"
)

// plainLines is the layout of lines with one grid, wherever it lies.
func plainLines(skipped titles, opts Options) *lines {
	return &lines{roles: roles{answer: -1}, opts: opts, titles: skipped, grids: 1, puzzleWord: -1, answerWord: -1}
}

// newLines settles a file's columns from its first lines that hold attempts.
// header is the last title above them, if any.
func newLines(sample [][]byte, header []byte, skipped titles, opts Options) (*lines, error) {
	l := &lines{opts: opts, titles: skipped, numbered: areNumbered(sample)}
	typical := l.typicalLines(sample)
	if len(typical) == 0 {
		return plainLines(skipped, opts), nil
	}
	first := typical[0]
	l.grids = len(first.slots)
	named := wordCount(header) == wordCount(first.text)
	columns, words := make([]*column, l.grids), make([]int, l.grids)
	for i, s := range first.slots {
		words[i] = wordIndex(first.text, s.start)
		columns[i] = &column{number: words[i] + 1}
		if s.end-s.start > gridCells && s.shape == whole {
			columns[i].number = i + 1 // each separated cell is a word
		}
		if named {
			columns[i].name = string(wordAt(header, words[i]).of(header))
		}
		for record, line := range typical {
			s := &line.slots[i]
			columns[i].see(record, line.text[s.start:s.end])
			if wordIndex(line.text, s.start) != words[i] {
				words[i] = -1
			}
		}
	}
	var err error
	if l.roles, err = assignRoles(columns, len(sample), opts); err != nil {
		return nil, err
	}
	l.puzzleWord, l.answerWord = words[l.puzzle], -1
	if l.answer >= 0 {
		l.answerWord = words[l.answer]
		complete := 0
		for _, line := range sample {
			if len(l.findSlots(line, nil)) >= l.grids {
				complete++
			}
		}
		l.answersDue = l.answersDue || 2*complete >= len(sample)
	}
	if start := first.slots[l.puzzle].start; start > 0 && is(first.text[start-1], breakClass) {
		l.lead = first.text[start-1]
	}
	return l, nil
}

// More grids than this on a line are a list, not the columns of a record.
const maxLineGrids = 8

type sampledLine struct {
	text  []byte
	slots []slot
	open  int
}

// typicalLines returns the sampled lines that show the file's columns best: the
// intact ones with the usual number of puzzles and, of those, the most grids.
func (l *lines) typicalLines(sample [][]byte) []sampledLine {
	var all, intact []sampledLine
	for _, text := range sample {
		line := sampledLine{text: text, slots: l.findSlots(text, nil)}
		if len(line.slots) == 0 || len(line.slots) > maxLineGrids {
			continue
		}
		for _, s := range line.slots {
			if s.hasBlanks(text) {
				line.open++
			}
		}
		all = append(all, line)
		if !slices.ContainsFunc(line.slots, func(s slot) bool { return s.shape == damaged }) {
			intact = append(intact, line)
		}
	}
	// An answer whose puzzle is gone is intact too, but never sets the pattern.
	if slices.ContainsFunc(intact, func(line sampledLine) bool { return line.open > 0 }) || 2*len(intact) > len(all) {
		all = intact
	}
	var votes [maxLineGrids + 1]int
	for _, line := range all {
		votes[line.open]++
	}
	if votes[0] < len(all) {
		votes[0] = 0
	}
	if l.openGrids = slices.Index(votes[:], slices.Max(votes[:])); votes[1] == votes[l.openGrids] {
		l.openGrids = 1
	}
	all = slices.DeleteFunc(all, func(line sampledLine) bool { return line.open != l.openGrids })
	most := 0
	for _, line := range all {
		most = max(most, len(line.slots))
	}
	return slices.DeleteFunc(all, func(line sampledLine) bool { return len(line.slots) < most })
}

func wordsOf(line []byte) [][]byte {
	return bytes.FieldsFunc(line, func(r rune) bool { return r < 0x80 && is(byte(r), breakClass) })
}

func wordCount(line []byte) int { return len(wordsOf(line)) }

// areNumbered recognises separated cells after a row number, which nothing but
// its counting tells from one more cell.
func areNumbered(sample [][]byte) bool {
	previous := 0
	for i, line := range sample {
		number, err := strconv.Atoi(string(wordAt(line, 0).of(line)))
		if err != nil || i > 0 && number != previous+1 || i == 0 && wordCount(line)%gridCells != 1 {
			return false
		}
		previous = number
	}
	return len(sample) > 1 && wordCount(sample[0]) > 1
}
