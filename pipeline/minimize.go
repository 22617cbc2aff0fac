package pipeline

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/generate"
)

// Minimize removes clues from each unique puzzle until none can go. It reports
// any other puzzle, and writes it unchanged.
type Minimize struct {
	// Seed sets the order of removal, together with the record's place in the input.
	Seed uint64
}

func (j Minimize) plan(*Config) (*plan, error) {
	return &plan{
		name: "minimize", textFields: puzzleOnly, fields: puzzleAndSolution, start: j.start,
		options: map[string]any{"--seed": j.Seed},
	}, nil
}

func (j Minimize) start(w *worker) (func() error, error) {
	generator, err := generate.New(generate.Options{Seed: j.Seed, Kernel: w.run.cfg.Kernel})
	var ordinals []uint64
	var puzzles, solutions []solver.Grid
	return func() error {
		if err := w.solve(); err != nil {
			return err
		}
		ordinals, puzzles, solutions = ordinals[:0], puzzles[:0], solutions[:0]
		for i := w.lo; i < w.hi; i++ {
			switch result := &w.results[i]; result.Status {
			case solver.Unique:
				ordinals = append(ordinals, uint64(w.ordinal)+uint64(i))
				puzzles, solutions = append(puzzles, w.batch.Puzzles[i]), append(solutions, result.Solution)
			case solver.Multiple:
				w.note(i, "not unique: several solutions; left unchanged")
			case solver.Unsolvable:
				w.note(i, "not unique: no solution; left unchanged")
			}
		}
		if err := generator.Minimize(w.ctx, ordinals, puzzles, solutions); err != nil {
			return err
		}
		minimal := puzzles
		return w.emitAll(func(r *row) {
			if r.result.Status == solver.Unique {
				r.puzzle, r.derived, minimal = &minimal[0], true, minimal[1:]
			}
		})
	}, err
}
