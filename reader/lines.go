package reader

import (
	"bytes"
	"fmt"
	"slices"
)

const noteColumn = "note"

// lines is the layout with a puzzle somewhere on each line. Its columns are the
// line's grids, in order.
type lines struct {
	byLine
	roles
	opts   Options
	titles titles

	grids, openGrids int // on a complete line: all, and those with blanks
	// The words at which puzzle and answer start, or -1 if that varies. They
	// tell which grid is missing from a line that has too few.
	puzzleWord, answerWord int
	lead                   byte // what ends the id before the puzzle, or 0
	numbered               bool // a row number is set like one more separated cell
}

func (l *lines) columns() []string { return []string{noteColumn} }

func (l *lines) parse(b *Block, into *Batch) error {
	text := b.text
	single := l.grids == 1 && !l.answersDue
	for number := b.position.Line; len(text) > 0; number++ {
		if single && len(text) > gridCells && text[gridCells] == '\n' && into.addCells(number, text) {
			if text = text[gridCells+1:]; l.opts.Keep {
				into.keep(noteColumn, nil, false)
			}
			continue
		}
		var line []byte
		if line, text = cutLine(text); !single || !l.parseSimple(line, number, into) {
			l.parseLine(trim(line), number, into)
		}
	}
	return nil
}

// parseSimple takes a line with a grid in the usual place and too little around
// it to hold another.
func (l *lines) parseSimple(line []byte, number int64, into *Batch) bool {
	start := 0
	if l.lead != 0 {
		start = bytes.IndexByte(line, l.lead) + 1
	}
	end := start + gridCells
	if end > len(line) || start >= attemptCells || len(line)-end >= attemptCells ||
		end < len(line) && !is(line[end], breakClass) || !is(line[0], cellClass|letterClass) ||
		!into.addCells(number, line[start:]) {
		return false
	}
	if l.opts.Keep {
		keepNote(into, line, span{start, end})
	}
	return true
}

func (l *lines) parseLine(line []byte, number int64, into *Batch) {
	if isIgnored(line) {
		into.Warnings = warnOfComment(into.Warnings, number, line)
		return
	}
	slots := l.findSlots(line, into.scratch.slots)
	into.scratch.slots = slots
	if len(slots) == 0 {
		if isBareSeparators(line) {
			return
		} else if l.titles.has(line) {
			into.Skipped++
			return
		}
	}

	var puzzle, answer span
	p, a, cause := l.choose(line, slots)
	if cause != "" {
		into.addFault(number, cause)
	} else {
		into.addSlot(number, line, &slots[p])
		puzzle = span{slots[p].start, slots[p].end}
	}
	if a >= 0 {
		answer = span{slots[a].start, slots[a].end}
	} else if cause == "" {
		answer = l.wordForAnswer(line, slots)
	}
	if l.opts.Answers && cause == "" {
		if a >= 0 && slots[a].shape == whole {
			*into.answer() = Answer{Grid: slots[a].grid, Stored: true}
		} else if text := answer.of(line); string(text) != "-" && (len(text) > 0 || puzzle.end-puzzle.start == len(line)) {
			// A note in the answer's stead, such as a count of solutions, is no loss.
			l.storeAnswer(into, text, line)
		}
	}
	if l.opts.Keep {
		if answer.start < puzzle.start {
			puzzle, answer = answer, puzzle
		}
		keepNote(into, line, puzzle, answer)
	}
}

func (l *lines) findSlots(line []byte, dst []slot) []slot {
	if !l.numbered {
		return findSlots(line, dst)
	}
	skip := pass(line, 0, digitClass)
	dst = findSlots(line[skip:], dst)
	for i := range dst {
		dst[i].start += skip
		dst[i].end += skip
	}
	if len(dst) == 0 {
		return findSlots(line, dst)
	}
	return dst
}

// choose returns the slots of the puzzle and the answer (-1 for none), or why
// the line has no puzzle.
func (l *lines) choose(line []byte, slots []slot) (puzzle, answer int, cause string) {
	if len(slots) == l.grids {
		return l.puzzle, l.answer, ""
	}
	if len(slots) == 0 {
		if word := wordAt(line, l.puzzleWord).of(line); string(word) == "-" {
			line = word
		}
		return -1, -1, diagnose(line, "puzzle")
	}
	open := 0
	puzzle, answer = -1, -1
	for i := range slots {
		s := &slots[i]
		hasBlanks := s.hasBlanks(line)
		if hasBlanks && s.shape != damaged {
			open++
		}
		if l.puzzleWord >= 0 && wordIndex(line, s.start) == l.puzzleWord && puzzle < 0 {
			puzzle = i
		} else if !hasBlanks && answer < 0 {
			answer = i
		}
		if i > 2*l.grids {
			return -1, -1, fmt.Sprintf("%d grids on one line", len(slots))
		}
	}
	if open > max(l.openGrids, 1) {
		return -1, -1, fmt.Sprintf("%d puzzles on one line", open)
	}
	if puzzle < 0 && l.openGrids <= 1 && l.opts.Column == "" {
		puzzle = slices.IndexFunc(slots, func(s slot) bool { return s.hasBlanks(line) })
	}
	// A full grid is the puzzle only if something else is in the answer's place.
	if puzzle < 0 || !slots[puzzle].hasBlanks(line) && slots[puzzle].shape == whole &&
		(open > 0 || len(slots) < l.grids && string(wordAt(line, l.answerWord).of(line)) != "-") {
		if word := wordAt(line, l.puzzleWord).of(line); puzzle < 0 && len(word) > 0 {
			return -1, answer, diagnose(word, "puzzle")
		}
		return -1, answer, "the puzzle is missing from its place; another grid is on the line"
	}
	return puzzle, answer, ""
}

// wordForAnswer returns what is in the answer's place, if that is no grid.
func (l *lines) wordForAnswer(line []byte, slots []slot) span {
	word := wordAt(line, l.answerWord)
	overlaps := func(s slot) bool { return s.start < word.end && word.start < s.end }
	if !l.answersDue || slices.ContainsFunc(slots, overlaps) {
		return span{}
	}
	return word
}

type span struct{ start, end int }

func (s span) of(text []byte) []byte { return text[s.start:s.end] }

// wordAt returns the word with an index from 0, or an empty span.
func wordAt(line []byte, index int) (word span) {
	for ; index >= 0 && word.start < len(line); index-- {
		word.start = pass(line, word.end, breakClass)
		word.end = seek(line, word.start, breakClass)
	}
	return word
}

// wordIndex returns the index of the word that holds line[at].
func wordIndex(line []byte, at int) (index int) {
	for i := 1; i <= at; i++ {
		if is(line[i], breakClass) && !is(line[i-1], breakClass) {
			index++
		}
	}
	return index
}

// keepNote keeps the pieces of line around its grids, joined by spaces.
func keepNote(into *Batch, line []byte, grids ...span) {
	note, from := into.scratch.text[:0], 0
	add := func(piece []byte) {
		for piece = piece[pass(piece, 0, breakClass):]; len(piece) > 0 && is(piece[len(piece)-1], breakClass); {
			piece = piece[:len(piece)-1]
		}
		if len(note) > 0 && len(piece) > 0 {
			note = append(note, ' ')
		}
		note = append(note, piece...)
	}
	for _, g := range grids {
		if g.start == g.end {
			continue
		}
		for g.start > from && g.end < len(line) && encloses(line[g.start-1], line[g.end]) {
			g.start, g.end = g.start-1, g.end+1
		}
		add(line[from:max(from, g.start)])
		from = g.end
	}
	add(line[from:])
	into.scratch.text = note
	into.keep(noteColumn, note, false)
}

func encloses(left, right byte) bool {
	return left == right && (left == '"' || left == '\'') || left == '[' && right == ']' || left == '(' && right == ')'
}
