package pipeline

import (
	"errors"
	"math"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/generate"
)

// Generate makes uniquely solvable puzzles. It reads no input.
type Generate struct {
	// N is the number of puzzles.
	N uint64
	// Options say which. Their kernel is replaced by Config.Kernel.
	Options generate.Options
}

func (j Generate) plan(cfg *Config) (*plan, error) {
	if j.N > math.MaxInt64 {
		return nil, errors.New("too many puzzles")
	}
	j.Options.Kernel = cfg.Kernel
	if _, err := generate.New(j.Options); err != nil {
		return nil, err
	}
	return &plan{
		name: "generate", textFields: puzzleOnly, fields: puzzleAndSolution, start: j.start,
		made: new(int64(j.N)), rowsPerRecord: 4, // smaller tasks, since each item is slow
		options: map[string]any{
			"-n": j.N, "--seed": j.Options.Seed, "--symmetry": j.Options.Symmetry,
			"--clues": [2]int{j.Options.MinClues, j.Options.MaxClues}, "--tier": slices.Sorted(slices.Values(j.Options.Tiers)),
		},
	}, nil
}

func (j Generate) start(w *worker) (func() error, error) {
	generator, err := generate.New(j.Options)
	var solutions []solver.Grid
	return func() error {
		solutions = resize(solutions, w.hi)
		if err := generator.Generate(w.ctx, uint64(w.ordinal), w.batch.Puzzles, solutions); err != nil {
			return err
		}
		w.task.tally.statuses[solver.Unique] = int64(w.hi)
		return w.emitAll(func(r *row) {
			*r.result = solver.Result{Solution: solutions[r.record], Status: solver.Unique, Count: 1}
			r.derived = true
		})
	}, err
}
