package benchmarks

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

func TestCheckOutput(t *testing.T) {
	two := must(minimalSet.load(t.Context(), 2)).puzzles
	solved := solutionsOf(t, two)
	// An upper-case letter is a puzzle and a lower-case one its solution. E has no
	// clue, N has no solution, and x is a full grid that breaks the rules.
	grids := strings.NewReplacer(
		"A", two[0].String(), "a", solved[0].String(), "B", two[1].String(), "b", solved[1].String(),
		"Z", string(two[0].Append(nil, '0')), "E", solver.Grid{}.String(), "N", solver.Grid{5, 5}.String(),
		"x", strings.Repeat("123456789", 9), "/", "\n",
	)
	for _, c := range []struct{ puzzles, output, want string }{
		{"A/B", "a/b/", "0 <nil>"},
		{"A/B", "1 Z:1:a\r/B,b./12 ms", "0 <nil>"},
		{"A/B", "a b", "0 <nil>"},
		{"A/B", "b/a/", "puzzle 1: the answer changes the given"},
		{"A/B", "a/", "no solution to puzzle 2 of 2"},
		{"A/B", "a/b1/", "no solution to puzzle 2 of 2"},
		{"A/B", "A/B/", "no solution to puzzle 1 of 2"},
		{"A/B", "a/b/b/", "solves no puzzle"},
		{"A/A", "a/", "no solution to puzzle 2 of 2"},
		{"A/N/B", "a/no/b/", "0 <nil>"},
		{"A/N/B", "a/b/", "0 <nil>"},
		{"A/N", "a/x/", "solves no puzzle"},
		{"N", "", "0 lines for 1 puzzles"},
		{"E/B", "a/b/", "0 <nil>"},
		{"E/B", "2/b/", "1 <nil>"},
		{"E/B", "x/b/", "puzzle 2"},
		{"E/E", "2/2/", "2 <nil>"},
		{"E/E", "2/", "1 lines for 2 puzzles"},
		{"a/a/B", "a/a/b/", "0 <nil>"},
		{"a/a/B", "a:a/a:a/B:b/", "0 <nil>"},
		{"x/B", "x:0/B:b/", "0 <nil>"},
	} {
		var s set
		for line := range strings.FieldsSeq(grids.Replace(c.puzzles)) {
			s.puzzles = append(s.puzzles, must(solver.Parse(line)))
		}
		check(t, s.classify(t.Context(), solver.KernelAuto))
		unchecked, err := s.checkOutput(strings.NewReader(grids.Replace(c.output)))
		if got := fmt.Sprintf("%d %v", unchecked, err); !strings.Contains(got, c.want) {
			t.Errorf("%q for %q: got %q, want %q", c.output, c.puzzles, got, c.want)
		}
	}
}
