package logic

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// board is a position as one set of cells for each digit. Digits count from 0.
type board struct {
	// places holds the cells where a digit is, or may yet be.
	places [9]cellSet
	// open holds the cells whose digit has not been struck from their peers.
	open cellSet
	// searched is places as it was at the last search for hidden singles. The
	// next one can skip the digits that have not changed.
	searched [9]cellSet
}

func (b *board) load(puzzle *solver.Grid) {
	var clues [128]uint8 // the cells with a given, listed without a branch
	n := uint(0)
	for cell, digit := range puzzle {
		clues[n%128] = uint8(cell)
		n += (uint(digit) + 255) >> 8
	}
	var given, struck [16]cellSet
	open := cellSet{loCells, hiCells}
	for _, cell := range clues[:n] {
		at, d := spotOf[cell]%spots, (puzzle[cell]-1)%16
		given[d] = given[d].or(only[at])
		struck[d] = struck[d].or(open.without(unseen[at]))
		open = open.without(only[at])
	}
	*b = board{open: open}
	for d := range b.places {
		b.places[d] = open.without(struck[d]).or(given[d])
	}
}

func (b *board) solved() bool { return b.open.empty() }

// assume leaves d as the only candidate at a spot.
func (b *board) assume(at spot, d int) {
	cell := only[at%spots]
	for other := range b.places {
		b.places[other] = b.places[other].without(cell)
	}
	b.places[d] = b.places[d].or(cell)
}

// singles applies both kinds of singles until none is left. It returns false on
// a contradiction: a cell with no digit, or a unit with no place for a digit.
func (b *board) singles() bool {
	for b.nakedSingles() {
		if b.solved() {
			return true
		}
		found, ok := b.hiddenSingles()
		if !found || !ok {
			return ok
		}
	}
	return false
}

// candidateCounts returns the cells with at least one candidate, and at least two.
func (b *board) candidateCounts() (once, twice cellSet) {
	p := &b.places
	once0, twice0 := tally(p[0].lo, p[1].lo, p[2].lo)
	once1, twice1 := tally(p[3].lo, p[4].lo, p[5].lo)
	once2, twice2 := tally(p[6].lo, p[7].lo, p[8].lo)
	once.lo, twice.lo = tally(once0, once1, once2)
	twice.lo |= twice0 | twice1 | twice2
	once0, twice0 = tally(p[0].hi, p[1].hi, p[2].hi)
	once1, twice1 = tally(p[3].hi, p[4].hi, p[5].hi)
	once2, twice2 = tally(p[6].hi, p[7].hi, p[8].hi)
	once.hi, twice.hi = tally(once0, once1, once2)
	twice.hi |= twice0 | twice1 | twice2
	return once, twice
}

// nakedSingles places naked singles until none is left. It returns false if a
// cell runs out of candidates.
func (b *board) nakedSingles() bool {
	for {
		once, twice := b.candidateCounts()
		if once != (cellSet{loCells, hiCells}) {
			return false
		}
		singles := b.open.without(twice)
		if singles.empty() {
			return true
		}
		b.open = b.open.and(twice)
		// Bit k of a single's digit says whether the single is in the kth of these.
		p := &b.places
		bit0 := p[1].or(p[3]).or(p[5]).or(p[7])
		bit1 := p[2].or(p[3]).or(p[6]).or(p[7])
		bit2 := p[4].or(p[5]).or(p[6]).or(p[7])
		bit3 := p[8]
		b.strike(singles.lo, bit0.lo, bit1.lo, bit2.lo, bit3.lo, (*[64]cellSet)(unseen[:64]))
		b.strike(singles.hi, bit0.hi, bit1.hi, bit2.hi, bit3.hi, (*[64]cellSet)(unseen[64:]))
	}
}

// strike takes the digit of each single in one word of a cellSet from its peers.
func (b *board) strike(singles, bit0, bit1, bit2, bit3 uint64, unseen *[64]cellSet) {
	for ; singles != 0; singles &= singles - 1 {
		i := bits.TrailingZeros64(singles) % 64
		s := &b.places[bit0>>i&1+bit1>>i&1*2+bit2>>i&1*4+bit3>>i&1*8]
		s.lo &= unseen[i].lo
		s.hi &= unseen[i].hi
	}
}

// hiddenSingles turns the hidden singles of the position into naked ones.
func (b *board) hiddenSingles() (found, ok bool) {
	var hidden [9]cellSet
	var all cellSet
	var changed uint64
	for d, s := range &b.places {
		changed |= s.differs(b.searched[d]) << d
	}
	b.searched = b.places
	for ; changed != 0; changed &= changed - 1 {
		d := bits.TrailingZeros64(changed)
		alone, everyUnit := b.places[d].aloneInUnit()
		if !everyUnit {
			return false, false
		}
		// A cell that two digits need goes to the first; the second then has no place.
		hidden[d] = alone.and(b.open).without(all)
		all = all.or(hidden[d])
	}
	if all.empty() {
		return false, true
	}
	for d := range b.places {
		b.places[d] = b.places[d].without(all).or(hidden[d])
	}
	return true, true
}

// aloneInUnit returns the members of s that have a row, a column or a box to
// themselves, and whether s has a member in every unit.
func (s cellSet) aloneInUnit() (alone cellSet, everyUnit bool) {
	const loGuards, hiGuards = loRows << 9, bandRows << 9
	loLess, hiLess := s.lo+loCells, s.hi+hiCells // each row minus one; its guard is set unless it was empty
	missing := (loLess&loGuards ^ loGuards) | (hiLess&hiGuards ^ hiGuards)
	loShared, hiShared := (s.lo&loLess+loCells)&loGuards, (s.hi&hiLess+hiCells)&hiGuards
	loShared -= loShared >> 9
	hiShared -= hiShared >> 9

	// Fold each band into one row. The third band goes in between the other two.
	const loTops, tops = loBands * oneRow, loBands | 1<<rowBits
	loOnce, loTwice := tally(s.lo, s.lo>>rowBits, s.lo>>(2*rowBits))
	hiOnce, hiTwice := tally(s.hi, s.hi>>rowBits, s.hi>>(2*rowBits))
	once := loOnce&loTops | hiOnce&oneRow<<rowBits
	twice := loTwice&loTops | hiTwice&oneRow<<rowBits

	boxOnce, boxTwice := tally(once, once>>1, once>>2)
	boxTwice = (boxTwice | twice | twice>>1 | twice>>2) & (tops * boxStart)
	columnOnce, columnTwice := tally(once, once>>rowBits, once>>bandBits)
	columnTwice = (columnTwice | twice | twice>>rowBits | twice>>bandBits) & oneRow
	missing |= ^boxOnce&(tops*boxStart) | ^columnOnce&oneRow

	shared := (boxTwice * 0b111) & (columnTwice * tops)
	loShared &= (shared & loTops) * bandRows
	hiShared &= (shared >> rowBits & oneRow) * bandRows
	return s.without(cellSet{loShared, hiShared}), missing == 0
}

// tally returns the bits that are set in at least one word, and in at least two.
func tally(a, b, c uint64) (once, twice uint64) { return a | b | c, a&b | (a|b)&c }
