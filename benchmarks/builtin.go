package benchmarks

import (
	"context"
	_ "embed"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/generate"
	"github.com/gridmill/gridmill/solver/logic"
)

// These take too long to make at each run. docs/bench.md has the commands.
var (
	//go:embed deep.txt
	deepLines string
	//go:embed adversarial.txt
	adversarialLines string
)

// A builtIn is a set of our own making.
type builtIn struct {
	name string
	size int
	fill func(ctx context.Context, puzzles []solver.Grid) error
}

var (
	trivialSet     = builtIn{"trivial", 10_000, generated(generate.Options{Seed: 1, MinClues: 45, MaxClues: 50, Tiers: []logic.Tier{logic.Naked}})}
	minimalSet     = builtIn{"minimal", 10_000, generated(generate.Options{Seed: 1})}
	trialSet       = builtIn{"trial", 4_000, generated(generate.Options{Seed: 1, Tiers: []logic.Tier{logic.Trial}})}
	deepSet        = builtIn{"deep", 1_000, embedded(deepLines)}
	adversarialSet = builtIn{"adversarial", 1_000, embedded(adversarialLines)}

	builtIns = []builtIn{trivialSet, minimalSet, trialSet, deepSet, adversarialSet}
)

func (b builtIn) load(ctx context.Context, maxPuzzles int) (*set, error) {
	s := &set{census: census{Name: b.name, Truncated: maxPuzzles < b.size}, puzzles: make([]solver.Grid, min(b.size, maxPuzzles))}
	return s, b.fill(ctx, s.puzzles)
}

func generated(opts generate.Options) func(context.Context, []solver.Grid) error {
	return func(ctx context.Context, puzzles []solver.Grid) error {
		generator, err := generate.New(opts)
		if err != nil {
			return err
		}
		return generator.Generate(ctx, 0, puzzles, make([]solver.Grid, len(puzzles)))
	}
}

func embedded(lines string) func(context.Context, []solver.Grid) error {
	return func(_ context.Context, puzzles []solver.Grid) (err error) {
		for i, line := range strings.Fields(lines)[:len(puzzles)] {
			if puzzles[i], err = solver.Parse(line); err != nil {
				return err
			}
		}
		return nil
	}
}
