package pipeline

import (
	"fmt"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/isomorph"
)

// Augment writes each puzzle, and then random isomorphs of it.
type Augment struct {
	// Seed sets the isomorphs, together with the record's place in the input.
	Seed   uint64
	Copies uint64
}

func (j Augment) plan(*Config) (*plan, error) {
	return &plan{
		name: "augment", textFields: puzzleOnly, fields: puzzleAndSolution,
		rowsPerRecord: j.rowsPerRecord(), start: stateless(j.process),
		options: map[string]any{"--seed": j.Seed, "--copies": j.Copies},
	}, nil
}

func (j Augment) rowsPerRecord() int64 { return int64(min(j.Copies, 1<<32) + 1) }

func (j Augment) process(w *worker) error {
	err := w.solveIfAsked()
	for i := w.lo; i < w.hi && err == nil; i++ {
		if w.malformed(i) {
			continue
		}
		if err = w.refuseKeptGrid(i); err == nil {
			err = j.emitWithCopies(w, w.rowOf(i))
		}
	}
	return err
}

// emitWithCopies overwrites the row's puzzle and solution.
func (j Augment) emitWithCopies(w *worker, r *row) error {
	puzzle, solution := *r.puzzle, r.result.Solution
	err := w.emit(r)
	r.derived = true
	for n := uint64(0); n < j.Copies && err == nil; n++ {
		transform := isomorph.Random(j.Seed, uint64(w.ordinal)+uint64(r.record), n)
		*r.puzzle = transform.Apply(&puzzle)
		if r.result.Status == solver.Unique {
			r.result.Solution = transform.Apply(&solution)
		}
		err = w.emit(r)
	}
	return err
}

func (w *worker) refuseKeptGrid(i int) error {
	if w.run.kept == nil {
		return nil
	}
	w.keptValues = w.batch.Kept(i, w.keptValues[:0])
	for _, value := range w.keptValues {
		if holdsGrid(value.Text) {
			return fmt.Errorf("%sthe column %.40q holds a grid, which would not match the isomorphs; leave out --keep, or remove that column",
				w.at(w.batch.Lines[i]), value.Name)
		}
	}
	return nil
}

// holdsGrid looks for 81 cells with nothing but separators between them.
func holdsGrid(text []byte) bool {
	cells := 0
	for _, c := range text {
		switch c {
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '_', 'x', 'X', '*':
			if cells++; cells == len(solver.Grid{}) {
				return true
			}
		case ' ', ',', ';', '|', '/', '-', '+', '[', ']', '"', '\'', '\t', '\r', '\n':
		default:
			cells = 0
		}
	}
	return false
}
