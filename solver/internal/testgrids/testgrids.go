// Package testgrids makes seeded puzzles for tests, with a plain solver that
// shares nothing with the code under test.
package testgrids

import (
	"math/bits"
	"math/rand/v2"

	"github.com/gridmill/gridmill/solver"
)

// Count returns the number of solutions, up to limit.
func Count(puzzle solver.Grid, limit int) int {
	if puzzle.Clash() != nil {
		return 0
	}
	count := 0
	complete(&puzzle, 0, func() bool { count++; return count < limit })
	return count
}

// complete fills the cell with the fewest candidates first, trying digits from
// after offset. It leaves the solution in g when found returns false.
func complete(g *solver.Grid, offset int, found func() bool) bool {
	var rows, columns, boxes [9]uint16
	for i, digit := range g {
		rows[i/9] |= 1 << digit
		columns[i%9] |= 1 << digit
		boxes[i/27*3+i%9/3] |= 1 << digit
	}
	cell, options := -1, uint16(0xFFFF)
	for i, digit := range g {
		free := 0x3FE &^ (rows[i/9] | columns[i%9] | boxes[i/27*3+i%9/3])
		if digit == 0 && bits.OnesCount16(free) < bits.OnesCount16(options) {
			cell, options = i, free
		}
	}
	if cell < 0 {
		return found()
	}
	for d := range 9 {
		g[cell] = uint8((d+offset)%9 + 1)
		if options>>g[cell]&1 != 0 && !complete(g, offset, found) {
			return false
		}
	}
	g[cell] = 0
	return true
}

// Full returns a solved grid.
func Full(r *rand.Rand) solver.Grid {
	var g solver.Grid
	for box := range 3 {
		for k, digit := range r.Perm(9) {
			g[box*30+k/3*9+k%3] = uint8(digit + 1)
		}
	}
	complete(&g, r.IntN(9), func() bool { return false })
	return g
}

// Minimal returns a puzzle with one solution and no clue to spare.
func Minimal(r *rand.Rand) (puzzle, solution solver.Grid) {
	solution = Full(r)
	puzzle = solution
	for _, i := range r.Perm(81) {
		if puzzle[i] = 0; Count(puzzle, 2) > 1 {
			puzzle[i] = solution[i]
		}
	}
	return puzzle, solution
}

// Sparse returns so many clues of a solved grid.
func Sparse(r *rand.Rand, clues int) solver.Grid {
	g := Full(r)
	for _, i := range r.Perm(81)[clues:] {
		g[i] = 0
	}
	return g
}

// Spoiled returns puzzle with one more clue, which clashes with no other but is
// not the solution's. If puzzle was unique, the result has no solution.
func Spoiled(r *rand.Rand, puzzle, solution solver.Grid) solver.Grid {
	for {
		g, i := puzzle, r.IntN(81)
		if g[i] = uint8(r.IntN(9) + 1); puzzle[i] == 0 && g[i] != solution[i] && g.Clash() == nil {
			return g
		}
	}
}
