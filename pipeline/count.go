package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// Count writes the number of solutions of each record.
type Count struct {
	// Limit is the most solutions to find for one puzzle. 0 means 1,000,000.
	Limit uint64
	// List writes a row for each solution instead.
	List bool
}

func (j Count) plan(*Config) (*plan, error) {
	if j.Limit = cmp.Or(j.Limit, 1_000_000); j.Limit > math.MaxInt64 {
		return nil, fmt.Errorf("the limit can be at most %d", int64(math.MaxInt64))
	}
	p := &plan{name: "count", pencilmarks: true, search: solver.Options{Limit: j.Limit}}
	p.options = map[string]any{"--limit": j.Limit, "--list": j.List}
	if j.List {
		p.fields, p.start = []*field{lineField, solutionField}, j.startListing
		return p, nil
	}
	p.textFields, p.fields = []*field{cappedCountField}, []*field{puzzleField, countField, cappedField}
	p.start = stateless(func(w *worker) error {
		if err := w.solve(); err != nil {
			return err
		}
		return w.emitAll(func(*row) {})
	})
	return p, nil
}

// cappedCountField is a count, with "+" after it if it hit the limit.
var cappedCountField = &field{name: "count", searched: true, write: func(w *worker, r *row) {
	if w.malformed(r.record) {
		w.out.Word(solver.Malformed.String())
		return
	}
	if w.out.Int(int64(r.result.Count)); w.capped(r) {
		w.out.Raw([]byte("+"))
	}
}}

// startListing solves the batch in the lanes first, which settles all but the
// puzzles with several solutions. That search stops at two, so that rows start
// to flow at once, unless a field needs its end.
func (j Count) startListing(w *worker) (_ func() error, err error) {
	lister := w.solver
	if !slices.ContainsFunc(w.run.fields, func(f *field) bool { return f == countField || f == cappedField || f == guessesField }) {
		if w.solver, err = solver.New(solver.Options{Kernel: w.run.cfg.Kernel, Limit: min(j.Limit, 2)}); err != nil {
			return nil, err
		}
	}
	return func() error {
		err := w.solve()
		for i := w.lo; i < w.hi && err == nil; i++ {
			r := w.rowOf(i)
			r.anySolution = true
			if r.result.Status == solver.Multiple {
				err = w.listSolutions(lister, r)
			} else if r.result.Status != solver.Unsolvable {
				err = w.emit(r)
			}
		}
		return err
	}, nil
}

func (w *worker) listSolutions(lister *solver.Solver, r *row) error {
	marks := r.puzzle.Pencilmarks()
	if r.marks != nil {
		marks = *r.marks
	}
	var failure error
	_, err := lister.Solutions(w.ctx, marks, func(solution solver.Grid) bool {
		r.result.Solution = solution
		failure = w.emit(r)
		return failure == nil
	})
	return cmp.Or(failure, err)
}
