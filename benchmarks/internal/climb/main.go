// Climb prints hard puzzles for the built-in sets.
//
// A lineage is a best-first search from some generated puzzles. Each step takes the
// hardest puzzle that it has not yet taken, and tries every way to drop or move
// one clue. A neighbour counts if it is unique and no isomorph of an earlier one.
// A puzzle is printed as a random isomorph, which its score never saw.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/generate"
	"github.com/gridmill/gridmill/solver/isomorph"
)

const frontierSize = 256

type scored struct {
	puzzle solver.Grid
	score  uint64
}

func hardestFirst(a, b scored) int { return cmp.Compare(b.score, a.score) }

type lineage struct {
	score           scorer
	met             map[solver.Grid]bool // canonical forms
	frontier, taken []scored
}

func main() {
	seed := flag.Uint64("seed", 1, "draw from this seed")
	lineages := flag.Uint64("lineages", 12, "how many lineages to run")
	steps := flag.Int("steps", 500, "steps in each lineage")
	keep := flag.Int("keep", 1000, "print this many of the hardest")
	scoreName := flag.String("score", "guesses", "climb towards more guesses, or more survivors")
	flag.Parse()
	score, ok := scorers[*scoreName]
	if !ok {
		log.Fatalf("no score is named %q", *scoreName)
	}
	var all []scored
	for number := range *lineages {
		taken, err := climb(*seed, number, *steps, score)
		if err != nil {
			log.Fatal(err)
		}
		all = append(all, taken...)
	}
	slices.SortStableFunc(all, hardestFirst)
	for i, s := range all[:min(*keep, len(all))] {
		unseen := isomorph.Random(*seed, uint64(i), views)
		fmt.Println(unseen.Apply(&s.puzzle))
	}
}

func climb(seed, number uint64, steps int, score scorer) ([]scored, error) {
	generator, err := generate.New(generate.Options{Seed: seed})
	if err != nil {
		return nil, err
	}
	const starts = 2000
	puzzles := make([]solver.Grid, starts)
	if err := generator.Generate(context.Background(), number*starts, puzzles, make([]solver.Grid, starts)); err != nil {
		return nil, err
	}
	l := lineage{score: score, met: map[solver.Grid]bool{}}
	for l.admit(puzzles); len(l.taken) < steps && len(l.frontier) > 0; l.admit(puzzles) {
		hardest := l.frontier[0]
		l.frontier, l.taken = l.frontier[1:], append(l.taken, hardest)
		puzzles = appendNeighbours(puzzles[:0], hardest.puzzle)
	}
	return l.taken, nil
}

// admit scores the candidates that count, and puts the hardest on the frontier.
func (l *lineage) admit(candidates []solver.Grid) {
	for i, result := range solve(prover, candidates) {
		if result.Status != solver.Unique {
			continue
		}
		if form := isomorph.Canonical(&candidates[i]); !l.met[form] {
			l.met[form] = true
			l.frontier = append(l.frontier, scored{candidates[i], l.score(form)})
		}
	}
	slices.SortStableFunc(l.frontier, hardestFirst)
	l.frontier = l.frontier[:min(frontierSize, len(l.frontier))]
}

func appendNeighbours(dst []solver.Grid, puzzle solver.Grid) []solver.Grid {
	for dropped, clue := range puzzle {
		if clue == 0 {
			continue
		}
		fewer := puzzle
		fewer[dropped] = 0
		dst = appendWithClue(append(dst, fewer), fewer)
	}
	return dst
}

// appendWithClue appends each way to add a clue that does not clash.
func appendWithClue(dst []solver.Grid, puzzle solver.Grid) []solver.Grid {
	for cell := range puzzle {
		for digit := uint8(1); digit <= 9 && puzzle[cell] == 0; digit++ {
			if fits(&puzzle, cell, digit) {
				dst = append(dst, puzzle)
				dst[len(dst)-1][cell] = digit
			}
		}
	}
	return dst
}

func fits(puzzle *solver.Grid, cell int, digit uint8) bool {
	row, column := cell/9, cell%9
	for i := range 9 {
		if puzzle[row*9+i] == digit || puzzle[i*9+column] == digit || puzzle[(row/3*3+i/3)*9+column/3*3+i%3] == digit {
			return false
		}
	}
	return true
}
