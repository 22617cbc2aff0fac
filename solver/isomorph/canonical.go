package isomorph

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// The smallest isomorph is built a row at a time. A draft is one way to lay out
// the rows so far, and only the drafts whose rows are the smallest yet seen go on.
//
// Three things keep the drafts few. Digits are labelled as they first appear,
// which is always best. Columns that have been blank so far stay unordered until
// a row tells them apart (see columns.go). And of identical lines in a band, only
// one order is tried.
//
// The search goes breadth first, so that no work is spent below a row that is
// later beaten. When a level fills up, its drafts are followed to the end to make
// room, so memory is fixed. No geometry is visited twice, which bounds the time.

// Canonical returns the smallest isomorph of g, comparing cell by cell with the
// blank first. Grids are isomorphs exactly when their canonical forms are equal.
// Any grid has one, even if its givens clash. It does not allocate.
func Canonical(g *solver.Grid) solver.Grid {
	var s search
	s.load(g)
	s.levels[0].best = noKey
	if g.Clues() == len(g) && solver.Check(solver.Grid{}, *g) == nil {
		s.openFull()
		s.descend(1)
	} else {
		for _, lines := range [...]lineSet{allRows, allRows << 9} {
			s.extend(0, &draft{labels: unlabelled, columns: lineOrders[0], left: lines})
		}
		s.descend(0)
	}
	return s.result()
}

// A rowKey is a row of the result, four bits to a cell with the first cell on
// top. A digit's first appearance is written as fresh, which sorts as its label
// would: above all the labels before it.
type rowKey uint64

const (
	fresh        = 0xF
	noKey rowKey = 1 << 36
)

func (k rowKey) cell(place int) uint8 { return uint8(k >> (32 - 4*place) & 0xF) }

// labelling maps a digit to its label, or to fresh.
type labelling [16]uint8

var unlabelled = labelling{0, fresh, fresh, fresh, fresh, fresh, fresh, fresh, fresh, fresh}

// A line is a row (0 to 8) or a column (9 to 17) of the input. Transposing is
// building the result from lines 9 to 17.
type lineSet uint32

const allRows lineSet = 1<<9 - 1

type draft struct {
	labels   labelling // for the digits above the last line
	columns  [9]uint8  // which cell of a line goes in each place
	labelled uint8     // the highest label in use
	line     uint8     // the last line laid out
	left     lineSet   // the lines still to lay out
}

// A level holds the drafts that tie for the best value of one row.
type level struct {
	best   rowKey
	ties   ties // what the rows above leave unordered
	count  int
	drafts [24]draft
}

type search struct {
	lines     [18][16]uint8
	twins     [18]lineSet // identical lines earlier in the same band
	repeating lineSet     // lines that hold a digit twice
	levels    [9]level
}

func (s *search) load(g *solver.Grid) {
	var packed [18]uint64
	var sums, unions [18]uint32
	for r := range 9 {
		var row uint64
		var sum, union uint32
		for c, digit := range (*[9]uint8)(g[r*9:]) {
			digit &= 15
			s.lines[r][c], s.lines[9+c][r] = digit, digit
			bit := uint32(1) << digit &^ 1
			row, sum, union = row<<4|uint64(digit), sum+bit, union|bit
			packed[9+c] = packed[9+c]<<4 | uint64(digit)
			sums[9+c] += bit
			unions[9+c] |= bit
		}
		packed[r], sums[r], unions[r] = row, sum, union
	}
	for line := range s.lines {
		if sums[line] != unions[line] {
			s.repeating |= 1 << line
		}
		for earlier := line - line%3; earlier < line; earlier++ {
			if packed[earlier] == packed[line] {
				s.twins[line] |= 1 << earlier
			}
		}
	}
	s.levels[0].ties = allTied
}

// extend tries as the given row each line that may follow d, whose labels are up to date.
func (s *search) extend(row int, d *draft) {
	choices := d.left
	if row%3 != 0 {
		choices &= 7 << (d.line / 3 * 3)
	}
	level := &s.levels[row]
	for ; choices != 0; choices &= choices - 1 {
		line := uint8(bits.TrailingZeros32(uint32(choices)))
		if s.twins[line]&d.left != 0 {
			continue
		}
		if s.repeating>>line&1 != 0 {
			s.extendRepeating(row, d, line)
			continue
		}
		key, columns := level.ties.sort(&s.lines[line], &d.columns, &d.labels)
		if key <= level.best {
			s.keep(row, key, d, line, columns.unpack())
		}
	}
}

// extendRepeating is for a line whose key depends on the order of its fresh
// digits. Only its blanks can be sorted; every order of the rest is tried.
func (s *search) extendRepeating(row int, d *draft, line uint8) {
	level := &s.levels[row]
	pattern, sorted := level.ties.sort(&s.lines[line], &d.columns, &unlabelled)
	crossing := 9 - line/9*9
	level.ties.among(pattern).eachOrder(sorted.unpack(), func(columns [9]uint8) {
		var placed lineSet
		for _, column := range columns {
			if s.twins[crossing+column]&^placed != 0 {
				return
			}
			placed |= 1 << (crossing + column)
		}
		next := *d
		next.columns = columns
		if key := next.label(&s.lines[line]); key <= level.best {
			s.keep(row, key, d, line, columns)
		}
	})
}

// keep stores d followed by line, whose key is no worse than the best for its row.
func (s *search) keep(row int, key rowKey, d *draft, line uint8, columns [9]uint8) {
	level := &s.levels[row]
	if key < level.best {
		level.best, level.count = key, 0
		if row < 8 {
			s.levels[row+1].best = noKey
		}
	} else if level.count == len(level.drafts) {
		s.descend(row)
	}
	kept := &level.drafts[level.count]
	level.count++
	*kept = *d
	kept.line, kept.columns = line, columns
	kept.left &^= 1 << line
}

// descend follows the drafts of a level to the last row, and empties the level.
func (s *search) descend(row int) {
	level := &s.levels[row]
	drafts := level.drafts[:level.count]
	level.count = 0
	if row == 8 || len(drafts) == 0 {
		return
	}
	s.levels[row+1].ties = level.ties.after(level.best)
	// Fresh digits look alike in this row, but their order decides their labels.
	alike := level.ties.among(level.best)
	for i := range drafts {
		d := &drafts[i]
		if alike == 0 || s.repeating>>d.line&1 != 0 {
			d.label(&s.lines[d.line])
			s.extend(row+1, d)
			continue
		}
		alike.eachOrder(d.columns, func(columns [9]uint8) {
			next := *d
			next.columns = columns
			next.label(&s.lines[d.line])
			s.extend(row+1, &next)
		})
	}
	s.descend(row + 1)
}

// label gives labels to the fresh digits of a line, and returns its key.
func (d *draft) label(cells *[16]uint8) (key rowKey) {
	labelled := d.labelled
	for _, column := range &d.columns {
		digit := cells[column&15] & 15
		label := d.labels[digit]
		key = key<<4 | rowKey(label)
		isFresh := (label + 1) >> 4
		labelled += isFresh
		d.labels[digit] = label - (fresh-labelled)*isFresh
	}
	d.labelled = labelled
	return key
}

func (s *search) result() (g solver.Grid) {
	var labelled uint8
	for row := range s.levels {
		key := s.levels[row].best
		for place := range 9 {
			label := key.cell(place)
			isFresh := (label + 1) >> 4
			labelled += isFresh
			g[row*9+place] = label - (fresh-labelled)*isFresh
		}
	}
	return g
}
