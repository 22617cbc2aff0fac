package reader

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// Batch holds the records of one block. The zero value is ready for [Block.Parse].
type Batch struct {
	// Puzzles has a grid for each record. That of a malformed or pencilmark
	// record is all blanks.
	Puzzles []solver.Grid
	// Lines has the line, or Parquet row, where each record starts.
	Lines []int64
	// Faults lists the malformed records in order.
	Faults []Fault
	// Marks lists the pencilmark records in order.
	Marks []Marked
	// Answers, with [Options.Answers], has an entry for each record, or is empty
	// if none of them stores an answer.
	Answers []Answer
	// Skipped counts the titles, counts and headers that were passed over.
	Skipped int
	// Warnings tells of puzzles in places that are not read, such as comments.
	// Their Record is unused.
	Warnings []Fault

	kept     []field
	keptText []byte
	scratch  scratch
}

// Fault says why a record is malformed. Cause names neither file nor line, and
// any of the file's text in it is quoted and short.
type Fault struct {
	Record int
	Line   int64
	Cause  string
}

// Marked is a record that gives candidates for each cell instead of clues.
type Marked struct {
	Record int
	Marks  solver.Pencilmarks
}

// Answer is the solution that a file stores beside a puzzle. It is not checked.
type Answer struct {
	Grid solver.Grid
	// Stored is false if the record claims no answer.
	Stored bool
	// Damage, if not empty, says why the answer cannot be read, or that it is
	// missing from a file whose other records have one.
	Damage string
	// Missing says that the damage is of that second kind.
	Missing bool
}

// Value is one kept column of a record.
type Value struct {
	Name string
	Text []byte
	// JSON says that Text is not a string but a number, boolean, null, or compact
	// array or object, in JSON.
	JSON bool
}

// field is a Value whose text lies in a shared buffer.
type field struct {
	name       string
	record     int32
	start, end int32
	json       bool
}

// scratch is memory that parsers reuse from record to record.
type scratch struct {
	slots    []slot
	cells    [][]byte
	members  []member
	text     []byte
	quoted   quotedRows
	unquoted []byte
}

// Kept appends to dst the record's columns other than puzzle and answer. A
// record may lack some of [Stream.Columns], and may have others. The values are
// valid until the batch is reused.
func (b *Batch) Kept(record int, dst []Value) []Value {
	for _, f := range b.kept[b.firstKept(record):] {
		if int(f.record) != record {
			break
		}
		dst = append(dst, Value{f.name, b.keptText[f.start:f.end:f.end], f.json})
	}
	return dst
}

func (b *Batch) firstKept(record int) int {
	// Where every record has as many values, which is usual, no search is needed.
	i := record * (len(b.kept) / max(len(b.Lines), 1))
	if i < len(b.kept) && int(b.kept[i].record) == record && (i == 0 || int(b.kept[i-1].record) < record) {
		return i
	}
	i, _ = slices.BinarySearchFunc(b.kept, record, func(f field, record int) int { return int(f.record) - record })
	return i
}

func (b *Batch) reset() {
	b.Puzzles, b.Lines, b.Answers = b.Puzzles[:0], b.Lines[:0], b.Answers[:0]
	b.Faults, b.Marks, b.Warnings = b.Faults[:0], b.Marks[:0], b.Warnings[:0]
	b.kept, b.keptText = b.kept[:0], b.keptText[:0]
}

// addCells adds a record if text starts with 81 cells, and reports whether it did.
func (b *Batch) addCells(line int64, text []byte) bool {
	n := len(b.Puzzles)
	b.Puzzles = slices.Grow(b.Puzzles, 1)
	if !b.Puzzles[:n+1][n].SetText((*[gridCells]byte)(text)) {
		return false
	}
	b.Puzzles = b.Puzzles[:n+1]
	b.Lines = append(b.Lines, line)
	return true
}

func (b *Batch) addGrid(line int64, g *solver.Grid) {
	b.Puzzles = append(b.Puzzles, *g)
	b.Lines = append(b.Lines, line)
}

func (b *Batch) addFault(line int64, cause string) {
	b.Faults = append(b.Faults, Fault{len(b.Puzzles), line, cause})
	b.addGrid(line, &solver.Grid{})
}

// addSlot adds the record whose puzzle is the slot s of text.
func (b *Batch) addSlot(line int64, text []byte, s *slot) {
	switch s.shape {
	case whole:
		b.addGrid(line, &s.grid)
	case pencilled:
		marks, _ := readMarks(text[s.start:s.end])
		b.Marks = append(b.Marks, Marked{len(b.Puzzles), marks})
		b.addGrid(line, &solver.Grid{})
	default:
		b.addFault(line, diagnose(text[s.start:s.end], "puzzle"))
	}
}

// addValue adds the record whose puzzle is the whole of a column's value.
func (b *Batch) addValue(line int64, text []byte) {
	if len(text) != gridCells || !b.addCells(line, text) {
		s := readValue(text, &b.scratch.slots)
		b.addSlot(line, text, &s)
	}
}

// answer returns the answer of the last record.
func (b *Batch) answer() *Answer {
	for len(b.Answers) < len(b.Puzzles) {
		b.Answers = append(b.Answers, Answer{})
	}
	return &b.Answers[len(b.Answers)-1]
}

// setAnswer gives the last record the answer in text, which is not empty.
func (b *Batch) setAnswer(text []byte) {
	a := b.answer()
	a.Stored = true
	if len(text) == gridCells && a.Grid.SetText((*[gridCells]byte)(text)) {
		return
	}
	if s := readValue(text, &b.scratch.slots); s.shape == whole {
		a.Grid = s.grid
	} else {
		a.Grid, a.Damage = solver.Grid{}, diagnose(text, "answer")
	}
}

// keep gives the last record a kept value.
func (b *Batch) keep(name string, text []byte, json bool) {
	start := len(b.keptText)
	b.keptText = append(b.keptText, text...)
	b.kept = append(b.kept, field{name, int32(len(b.Puzzles) - 1), int32(start), int32(len(b.keptText)), json})
}
