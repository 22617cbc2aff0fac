package isomorph

import (
	"math"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

var sample = func() (g solver.Grid) {
	for i := range g {
		g[i] = uint8((i/9*3+i/27+i)%9 + 1)
	}
	return g
}()

func TestRandomNeverChanges(t *testing.T) {
	puzzle := sample
	clear(puzzle[:13])
	for key, want := range map[[3]uint64]string{
		{0, 0, 0}:                          "..2139856..9568742..6742913..3856274.65274391.24913685.58427139.31685427.47391568",
		{42, 7, 999}:                       ".36249751.49715386..1836294..4571863..3924517..7683942.68492175.15368429.92157638",
		{math.MaxUint64, 1 << 40, 1 << 33}: "3756821.49417532..8261947.32689415.77538269.14195376.25372684..6824193..1943758..",
	} {
		transform := Random(key[0], key[1], key[2])
		if got := transform.Apply(&puzzle).String(); got != want {
			t.Errorf("Random%v gave %s, want %s", key, got, want)
		}
	}
}

func TestApplyKeepsPuzzleAndSolutionTogether(t *testing.T) {
	for i := range uint64(1000) {
		puzzle := sample
		clear(puzzle[:i%82])
		transform := Random(1, i, 0)
		other := transform.Apply(&puzzle)
		if err := solver.Check(other, transform.Apply(&sample)); err != nil || other.Clues() != puzzle.Clues() {
			t.Fatalf("%v became %v: %v", puzzle, other, err)
		}
	}
}

// Each part of a transform, and pairs of parts, must take all their values
// equally often, whichever argument varies.
func TestRandomIsUniform(t *testing.T) {
	parts := []struct {
		name   string
		values int
		of     func(*Transform) [9]uint8
	}{
		{"rows", 2 * 1296, func(t *Transform) [9]uint8 { return t.rows }},
		{"columns", 2 * 1296, func(t *Transform) [9]uint8 { return t.columns }},
		{"low digits", 9 * 8 * 7 * 6, func(t *Transform) [9]uint8 { return [9]uint8{t.digits[1], t.digits[2], t.digits[3], t.digits[4]} }},
		{"high digits", 9 * 8 * 7 * 6, func(t *Transform) [9]uint8 { return [9]uint8{t.digits[6], t.digits[7], t.digits[8], t.digits[9]} }},
		{"corner and digit", 81 * 9, func(t *Transform) [9]uint8 { return [9]uint8{t.rows[0] + t.columns[0], t.digits[9]} }},
	}
	const draws = 100_000
	for argument := range 3 {
		for _, part := range parts {
			counts := map[[9]uint8]float64{}
			var key [3]uint64
			for ; key[argument] < draws; key[argument]++ {
				transform := Random(key[0], key[1], key[2])
				counts[part.of(&transform)]++
			}
			values := float64(part.values)
			chiSquare := -float64(draws)
			for _, count := range counts {
				chiSquare += count * count * values / draws
			}
			if len(counts) != part.values || math.Abs(chiSquare-values) > 4*math.Sqrt(2*values) {
				t.Errorf("%s by argument %d: %d of %d values, chi-square %.0f", part.name, argument, len(counts), part.values, chiSquare)
			}
		}
	}
}

func BenchmarkRandomAndTwoApplys(b *testing.B) {
	for i := uint64(0); b.Loop(); i++ {
		transform := Random(1, 2, i)
		transform.Apply(&sample)
		transform.Apply(&sample)
	}
}
