package generate

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/random"
	"github.com/gridmill/gridmill/solver/isomorph"
)

// A solution is drawn in two steps, and with no solver, whose branching may change.
//
// First each stack deals out its digits: three to each column of each box, so that
// every box and column has all nine. Then each band sorts its nine triples into
// rows. That can always be done: each digit is in three triples and each triple
// has three digits, and such a bipartite graph splits into three perfect matchings
// (Kőnig's theorem). Every valid grid can come out of these steps.

// digitSet has bit d for digit d.
type digitSet uint16

const allDigits digitSet = 0b11_1111_1110

func (s digitSet) lowest() uint8 { return uint8(bits.TrailingZeros16(uint16(s))) }

// triples holds, for each column, the digits that it has in one band.
type triples [9]digitSet

func drawSolution(source *random.Source) solver.Grid {
	var bands [3]triples
	for stack := range 3 {
		dealStack(source, &bands, stack)
	}
	var g solver.Grid
	for band := range bands {
		rows := (*[27]uint8)(g[band*27:])
		drawFirstRow(source, &bands[band], (*[9]uint8)(rows[:]))
		drawOtherRows(source, &bands[band], rows)
	}
	// The steps treat rows and columns differently; this evens that out.
	transform := isomorph.Random(source.Uint64(), 0, 0)
	return transform.Apply(&g)
}

// dealStack draws uniformly among the ways to deal. Each column's digits in the top
// band move one column on in the middle band and two in the bottom, or the other
// way round. The same number from each column must go each way: 0 or 3 can be
// chosen in one way, and 1 or 2 in 27.
func dealStack(source *random.Source, bands *[3]triples, stack int) {
	digits := [9]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9}
	source.Shuffle(digits[:])
	forward := int(source.Below(1+27+27+1)+26) / 27
	for i, digit := range digits {
		column, step := i/3, 1
		if i%3 >= forward {
			step = 2
		}
		for band := range bands {
			bands[band][stack*3+(column+band*step)%3] |= 1 << digit
		}
	}
}

// drawFirstRow takes a different digit from each triple, and starts again if it gets stuck.
func drawFirstRow(source *random.Source, band *triples, row *[9]uint8) {
	for column, free := 0, allDigits; column < 9; {
		choices := band[column] & free
		if choices == 0 {
			column, free = 0, allDigits
			continue
		}
		second := choices & (choices - 1)
		ranked := [3]digitSet{choices, second, second & (second - 1)}
		row[column] = ranked[source.Below(uint64(bits.OnesCount16(uint16(choices))))].lowest()
		free &^= 1 << row[column]
		column++
	}
}

// drawOtherRows shares out the two digits that each column has left. These link the
// columns into cycles, and a coin decides which way round each cycle goes.
func drawOtherRows(source *random.Source, band *triples, rows *[27]uint8) {
	var pairs triples
	var columnSum [10]int // of the two columns that still hold a digit
	for column := range pairs {
		pair := band[column] &^ (1 << rows[column])
		pairs[column] = pair
		columnSum[pair.lowest()] += column
		columnSum[(pair & (pair - 1)).lowest()] += column
	}
	for start, pair := range pairs {
		if rows[9+start] != 0 {
			continue
		}
		if source.Below(2) == 1 {
			pair &= pair - 1
		}
		for column, digit := start, pair.lowest(); rows[9+column] == 0; {
			other := (pairs[column] &^ (1 << digit)).lowest()
			rows[9+column], rows[18+column] = digit, other
			column, digit = columnSum[other]-column, other
		}
	}
}
