package logic

import "math/bits"

// cellSet is a set of cells. A row takes ten bits: nine cells, then a clear
// guard bit that stops carries, so one addition works on every row at once.
// lo holds rows 0 to 5, and hi rows 6 to 8.
type cellSet struct{ lo, hi uint64 }

const (
	rowBits  = 10
	bandBits = 3 * rowBits
	oneRow   = 0x1FF

	bandRows = 1 | 1<<rowBits | 1<<(2*rowBits) // the first cell of each row of a band
	loBands  = 1 | 1<<bandBits                 // the first cell of each band in lo
	loRows   = bandRows * loBands
	boxStart = 0b001_001_001 // the first cell of each box in a row

	loCells = loRows * oneRow
	hiCells = bandRows * oneRow
)

func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.lo & t.lo, s.hi & t.hi} }
func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.lo | t.lo, s.hi | t.hi} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s cellSet) empty() bool               { return s.lo|s.hi == 0 }

// meets is 1 if the sets share a cell, and otherwise 0. No set uses the top bit
// of a word, so negation sets it without a branch.
func (s cellSet) meets(t cellSet) uint64 { return -(s.lo&t.lo | s.hi&t.hi) >> 63 }

// differs is 1 if the sets differ, and otherwise 0.
func (s cellSet) differs(t cellSet) uint64 { return -((s.lo ^ t.lo) | (s.hi ^ t.hi)) >> 63 }

// A spot is a cell's place in a cellSet: its bit in lo, or 64 plus its bit in hi.
type spot = uint8

const spots = 128

// first returns the lowest member of a set that is not empty.
func (s cellSet) first() spot {
	word, base := s.lo, 0
	if word == 0 {
		word, base = s.hi, 64
	}
	return spot(base+bits.TrailingZeros64(word)) % spots
}

// rest returns s without its lowest member.
func (s cellSet) rest() cellSet {
	lo, borrow := bits.Sub64(s.lo, 1, 0)
	hi, _ := bits.Sub64(s.hi, 0, borrow)
	return cellSet{s.lo & lo, s.hi & hi}
}

// Units are numbered: rows from 0, columns from 9, boxes from 18.
const (
	firstColumn = 9
	firstBox    = 18
	units       = 27
)

var (
	spotOf    [81]spot
	cellAt    [spots]uint8
	rowAt     [spots]uint8
	columnAt  [spots]uint8
	only      [spots]cellSet // the spot alone
	unseen    [spots]cellSet // all but the spot's twenty peers
	unitsAt   [spots]uint32  // a bit for each of the spot's three units
	unitCells [units]cellSet
	unitSpots [units][]spot // in reading order
)

func unitsOf(cell int) [3]int {
	return [3]int{cell / 9, firstColumn + cell%9, firstBox + cell/27*3 + cell%9/3}
}

func init() {
	for cell := range 81 {
		at := cell/9*rowBits + cell%9
		if at < 2*bandBits {
			only[at].lo = 1 << at
		} else {
			at += 64 - 2*bandBits
			only[at].hi = 1 << (at - 64)
		}
		spotOf[cell], cellAt[at] = spot(at), uint8(cell)
		rowAt[at], columnAt[at] = uint8(cell/9), uint8(cell%9)
		for _, unit := range unitsOf(cell) {
			unitsAt[at] |= 1 << unit
			unitSpots[unit] = append(unitSpots[unit], spot(at))
			unitCells[unit] = unitCells[unit].or(only[at])
		}
	}
	for cell, at := range spotOf {
		others := cellSet{loCells, hiCells}
		for _, unit := range unitsOf(cell) {
			others = others.without(unitCells[unit])
		}
		unseen[at] = others.or(only[at])
	}
}
