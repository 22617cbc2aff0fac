// Package isomorph deals with puzzles that are the same but for their looks.
//
// Two grids are isomorphs if one becomes the other by transposing, by
// reordering bands, stacks, the rows of a band or the columns of a stack, and
// by relabelling digits. That makes 3,359,232 geometries, each with 362,880
// labellings. [Canonical] tells whether grids are isomorphs, and [Random] makes them.
//
// A grid's cells must be from 0 to 9. All functions are safe for concurrent use.
package isomorph

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/random"
)

// Transform is one isomorphism. Get one from [Random]: the zero value is not usable.
type Transform struct {
	// Cell (r, c) comes from cell rows[r]+columns[c].
	rows, columns [9]uint8
	digits        [16]uint8
}

// Random returns the isomorphism for one variant of one puzzle, drawn uniformly
// from all of them. It depends on its arguments only, and is the same in every release.
func Random(seed, puzzle, variant uint64) Transform {
	const orders = uint64(len(lineOrders))
	source := random.New(seed, random.Augment, puzzle).Fork(variant)
	geometry := source.Below(2 * orders * orders)
	rows, columns := &lineOrders[geometry/2/orders], &lineOrders[geometry/2%orders]
	transposed := uint8(geometry % 2)

	t := Transform{digits: [16]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}
	for i := range 9 {
		t.rows[i] = rows[i] * (9 - 8*transposed)
		t.columns[i] = columns[i] * (1 + 8*transposed)
	}
	source.Shuffle(t.digits[1:10])
	return t
}

// Apply returns the isomorph of g. Applied to a puzzle and to its solution, it
// gives a puzzle and its solution.
func (t *Transform) Apply(g *solver.Grid) (out solver.Grid) {
	c, digits := &t.columns, &t.digits
	for r, start := range &t.rows {
		row := (*[9]uint8)(out[r*9:])
		row[0], row[1], row[2] = digits[g[start+c[0]]&15], digits[g[start+c[1]]&15], digits[g[start+c[2]]&15]
		row[3], row[4], row[5] = digits[g[start+c[3]]&15], digits[g[start+c[4]]&15], digits[g[start+c[5]]&15]
		row[6], row[7], row[8] = digits[g[start+c[6]]&15], digits[g[start+c[7]]&15], digits[g[start+c[8]]&15]
	}
	return out
}

// ordersOfThree is part of what a seed produces, so its order is fixed.
var ordersOfThree = [6][3]uint8{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// lineOrders holds every order of nine rows that keeps the bands whole.
var lineOrders = func() (orders [6 * 6 * 6 * 6][9]uint8) {
	for n := range orders {
		rest := n / 6
		for place, band := range ordersOfThree[n%6] {
			for i, row := range ordersOfThree[rest%6] {
				orders[n][place*3+i] = band*3 + row
			}
			rest /= 6
		}
	}
	return orders
}()
