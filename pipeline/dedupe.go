package pipeline

import (
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/digests"
	"github.com/gridmill/gridmill/solver"
)

// Dedupe keeps the first of each set of isomorphic puzzles.
type Dedupe struct {
	// BySolution also treats unique puzzles with isomorphic solutions as the same.
	BySolution bool
}

func (j Dedupe) plan(*Config) (*plan, error) {
	var seen digests.Set
	start := func(w *worker) (func() error, error) {
		var firsts []int
		return func() error {
			firsts = firsts[:0]
			err := w.rememberNew(&seen, j.BySolution, func(i int) { firsts = append(firsts, i) })
			for k := 0; k < len(firsts) && err == nil; k++ {
				w.noteLostAnswer(firsts[k])
				err = w.emit(w.rowOf(firsts[k]))
			}
			return err
		}, nil
	}
	return &plan{
		name: "dedupe", textFields: puzzleOnly, fields: puzzleAndSolution,
		selects: true, answers: true, wholeInput: true, start: start,
	}, nil
}

// noteLostAnswer tells of a stored answer that the solution field will not
// repeat, lest a bad label vanish before anyone has audited the file.
func (w *worker) noteLostAnswer(i int) {
	if len(w.batch.Answers) == 0 || !slices.Contains(w.run.fields, solutionField) {
		return
	}
	switch answer, result := &w.batch.Answers[i], &w.results[i]; {
	case !answer.Stored || answer.Missing:
	case result.Status != solver.Unique:
		w.note(i, "the stored answer is left out, as the puzzle is not unique")
	case answer.Grid != result.Solution:
		w.note(i, "the stored answer is wrong, and is replaced by the solution")
	}
}

// digestAll sets the digest of each record that is not malformed.
func (w *worker) digestAll(bySolution bool) error {
	solve := w.solveIfAsked
	if bySolution {
		solve = w.solve
	}
	err := solve()
	w.digests = resize(w.digests, w.hi)
	for i := w.lo; i < w.hi && err == nil; i++ {
		if !w.malformed(i) {
			w.digests[i] = w.digest(i, bySolution)
		}
		err = w.ctx.Err()
	}
	return err
}

// digest goes by the puzzle where there is no one solution to go by.
func (w *worker) digest(i int, bySolution bool) digests.Digest {
	if bySolution && w.results[i].Status == solver.Unique {
		return digests.Of(&w.results[i].Solution)
	}
	return digests.Of(&w.batch.Puzzles[i])
}

// rememberNew adds the records to seen in input order, and calls first for each that was not there.
func (w *worker) rememberNew(seen *digests.Set, bySolution bool, first func(i int)) error {
	if err := w.digestAll(bySolution); err != nil {
		return err
	}
	return w.inOrder(func() error {
		for i := w.lo; i < w.hi; i++ {
			if w.malformed(i) {
				continue
			}
			switch added, err := seen.Add(w.digests[i]); {
			case err != nil:
				return err
			case added:
				first(i)
			default:
				w.task.tally.duplicates++
			}
		}
		return nil
	})
}
