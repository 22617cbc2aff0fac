package main

import (
	"context"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/isomorph"
)

// A scorer gives a harder puzzle a higher score.
type scorer func(solver.Grid) uint64

var scorers = map[string]scorer{"guesses": guesses, "survivors": survivors}

// With the kernel left to auto, New cannot fail.
var (
	prover, _  = solver.New(solver.Options{})
	glancer, _ = solver.New(solver.Options{MaxGuesses: 1})
)

func solve(s *solver.Solver, puzzles []solver.Grid) []solver.Result {
	results := make([]solver.Result, len(puzzles))
	// Only a context or a short slice can make it fail.
	_ = s.SolveBatch(context.Background(), puzzles, results)
	return results
}

const views = 16

// guesses sums over several isomorphs, so that the puzzle is hard however it is
// turned. It finds the weak spots of our own branching rule.
func guesses(puzzle solver.Grid) (sum uint64) {
	turned := make([]solver.Grid, views)
	for view := range turned {
		turn := isomorph.Random(0, 0, uint64(view))
		turned[view] = turn.Apply(&puzzle)
	}
	for _, result := range solve(prover, turned) {
		sum += result.Guesses
	}
	return sum
}

// survivors is the share of candidates, in millionths, that a glance does not settle
// once they are assumed. Where nearly all survive, no branching rule has a good move.
func survivors(puzzle solver.Grid) (share uint64) {
	assumed := appendWithClue(nil, puzzle)
	for _, result := range solve(glancer, assumed) {
		if result.Status == solver.GaveUp {
			share += 1e6
		}
	}
	return share / uint64(len(assumed))
}
