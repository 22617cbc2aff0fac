package generate_test

import (
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/generate"
	"github.com/gridmill/gridmill/solver/internal/random"
	"github.com/gridmill/gridmill/solver/internal/testgrids"
)

func minimizePlainly(seed, index uint64, puzzle solver.Grid) solver.Grid {
	var order [81]uint8
	for i := range order {
		order[i] = uint8(i)
	}
	source := random.New(seed, random.Minimize, index)
	source.Shuffle(order[:])
	for _, cell := range order {
		without := puzzle
		if without[cell] = 0; without != puzzle && testgrids.Count(without, 2) == 1 {
			puzzle = without
		}
	}
	return puzzle
}

func TestMinimizeMatchesPlainCode(t *testing.T) {
	before, solutions := makePuzzles(t, newGenerator(t, generate.Options{MinClues: 20}), 0, 700)
	indexes := make([]uint64, len(before))
	for i := range indexes {
		indexes[i] = uint64(i * i)
	}
	// Only the seed counts.
	g := newGenerator(t, generate.Options{Seed: 7, MinClues: 40, Symmetry: generate.Mirror})
	puzzles := slices.Clone(before)
	if err := g.Minimize(t.Context(), indexes, puzzles, solutions); err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(puzzles); i += 10 {
		if want := minimizePlainly(7, indexes[i], before[i]); puzzles[i] != want {
			t.Errorf("%v became\n%v, want\n%v", before[i], puzzles[i], want)
		}
	}
	if got, want := digest(puzzles), "198e6c68fc1bba95"; got != want {
		t.Errorf("what a seed produces has changed: digest %s, want %s", got, want)
	}
}

func TestMinimizeRefusesWhatIsNotUnique(t *testing.T) {
	g := newGenerator(t, generate.Options{})
	puzzles, solutions := makePuzzles(t, g, 0, 2)
	for name, pair := range map[string][2]solver.Grid{
		"many solutions": {{solutions[0][0]}, solutions[0]},
		"clash":          {{1, 1}, solutions[0]},
		"wrong solution": {puzzles[0], solutions[1]},
		"no solution":    {puzzles[0], {}},
	} {
		got := []solver.Grid{pair[0]}
		if err := g.Minimize(t.Context(), []uint64{0}, got, pair[1:]); err == nil || got[0] != pair[0] {
			t.Errorf("%s: got %v, %v; want an error and no change", name, got[0], err)
		}
	}
}
