package pipeline

import (
	"fmt"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/classic"
)

// Solve writes a row for each record, and proves whether its solution is unique.
type Solve struct {
	// First stops at the first solution.
	First bool
	// Classic uses the textbook backtracker.
	Classic bool
	// MaxGuesses gives up on a puzzle that needs more. 0 means no bound.
	MaxGuesses uint64
}

func (j Solve) plan(*Config) (*plan, error) {
	p := &plan{
		name: "solve", pencilmarks: true, search: solver.Options{MaxGuesses: j.MaxGuesses}, start: stateless(j.process),
		textFields: []*field{verdictField}, fields: []*field{puzzleField, solutionField, statusField},
		options: map[string]any{"--first": j.First, "--engine classic": j.Classic, "--max-guesses": j.MaxGuesses},
	}
	if j.First {
		p.search.Limit = 1
	}
	return p, nil
}

func (j Solve) process(w *worker) error {
	solve := w.solve
	if j.Classic {
		solve = w.solveClassic
	}
	if err := solve(); err != nil {
		return err
	}
	bare := w.run.fields[0] == verdictField && w.run.kept == nil
	for i := w.lo; i < w.hi; i++ {
		result := &w.results[i]
		if bare && (result.Status == solver.Unique || result.Status == solver.Solved) {
			// The usual row skips the fields, which cost a tenth of an easy puzzle's time.
			w.out.GridRow(&result.Solution)
			w.task.tally.rows++
			continue
		}
		r := w.rowOf(i)
		r.anySolution = result.Status == solver.Multiple || result.Status == solver.Solved
		if err := w.emit(r); err != nil {
			return err
		}
	}
	return nil
}

// verdictField is a solution, a solution and " multiple", or a status.
var verdictField = &field{name: "verdict", searched: true, write: func(w *worker, r *row) {
	switch r.result.Status {
	case solver.Unique, solver.Solved:
		w.out.Grid(&r.result.Solution)
	case solver.Multiple:
		w.out.Grid(&r.result.Solution)
		w.out.Raw([]byte(" multiple"))
	default:
		w.out.Word(r.result.Status.String())
	}
}}

func (w *worker) solveClassic() (err error) {
	for i := w.lo; i < w.hi; i++ {
		if w.marksOf(i) != nil {
			return fmt.Errorf("%sthe classic engine does not take pencilmarks", w.at(w.batch.Lines[i]))
		}
		if !w.malformed(i) {
			if w.results[i], err = classic.Search(w.ctx, w.batch.Puzzles[i], w.run.plan.search, nil); err != nil {
				return err
			}
		}
	}
	w.countStatuses()
	return nil
}
