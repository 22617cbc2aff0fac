package pipeline

import "github.com/gridmill/gridmill/solver"

// notACell in a grid ends its search in one round. It goes in the records that
// hold no grid, whose blanks would otherwise be searched as the empty puzzle.
const notACell = 0xFF

// solve sets the result of each record, and counts the statuses.
func (w *worker) solve() error {
	for _, f := range w.batch.Faults {
		w.batch.Puzzles[f.Record][0] = notACell
	}
	for k := range w.batch.Marks {
		w.batch.Puzzles[w.batch.Marks[k].Record][0] = notACell
	}
	if err := w.solver.SolveBatch(w.ctx, w.batch.Puzzles[w.lo:w.hi], w.results[w.lo:w.hi]); err != nil {
		return err
	}
	if err := w.solveMarks(); err != nil {
		return err
	}
	w.countStatuses()
	return nil
}

// solveIfAsked is for jobs that need results only for their fields.
func (w *worker) solveIfAsked() error {
	for _, f := range w.run.fields {
		if f.searched {
			return w.solve()
		}
	}
	return nil
}

func (w *worker) solveMarks() error {
	if len(w.marks) == 0 {
		return nil
	}
	puzzles := make([]solver.Pencilmarks, 0, len(w.batch.Marks))
	for _, marks := range w.marks[w.lo:w.hi] {
		if marks != nil {
			puzzles = append(puzzles, *marks)
		}
	}
	results := make([]solver.Result, len(puzzles))
	err := w.solver.SolvePencilmarks(w.ctx, puzzles, results)
	for i := w.lo; i < w.hi; i++ {
		if w.marks[i] != nil {
			w.results[i], results = results[0], results[1:]
		}
	}
	return err
}

func (w *worker) countStatuses() {
	for i := w.lo; i < w.hi; i++ {
		if w.malformed(i) {
			w.results[i] = solver.Result{Status: solver.Malformed}
		} else {
			w.task.tally.statuses[w.results[i].Status]++
		}
	}
}
