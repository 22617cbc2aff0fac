package pipeline

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
)

// A row is what the fields are taken from.
type row struct {
	record int
	puzzle *solver.Grid
	marks  *solver.Pencilmarks // in place of puzzle
	result *solver.Result

	anySolution bool       // write the solution even though it is not known to be unique
	derived     bool       // the puzzle is not the one that was searched
	tier        logic.Tier // once known
	matchLine   int64

	scratch solver.Grid // room for a field
}

// rowOf returns the worker's one row, set to record i as it was read.
func (w *worker) rowOf(i int) *row {
	r := &w.row
	r.record, r.puzzle, r.marks, r.result = i, &w.batch.Puzzles[i], w.marksOf(i), &w.results[i]
	r.anySolution, r.derived, r.tier = false, false, 0
	return r
}

// emit writes a whole row.
func (w *worker) emit(r *row) error {
	if err := w.writeValues(r); err != nil {
		return err
	}
	if !w.run.plan.binary {
		w.out.EndRow()
	}
	return w.flushIfFull()
}

// emitAll writes a row for each record.
func (w *worker) emitAll(adjust func(*row)) error {
	for i := w.lo; i < w.hi; i++ {
		r := w.rowOf(i)
		adjust(r)
		if err := w.emit(r); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) writeValues(r *row) error {
	w.task.tally.rows++
	made, malformed := w.run.plan.made != nil, w.malformed(r.record)
	for _, f := range w.run.fields {
		if f.needs == needsInput && made || f.needs >= needsPuzzle && malformed || f.needs == needsGrid && r.marks != nil {
			w.out.Null()
		} else {
			f.write(w, r)
		}
	}
	if w.run.kept == nil {
		return nil
	}
	return w.writeKept(r.record)
}
