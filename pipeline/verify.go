package pipeline

import (
	"cmp"
	"errors"
	"io"

	"github.com/gridmill/gridmill/solver"
)

// Verify audits a dataset. A record passes if it is well-formed, has exactly one
// solution, and stores no wrong answer. The rows are the records that passed.
type Verify struct {
	// Report takes a line "FILE:LINE: reason" for each record that did not.
	Report io.Writer
}

func (j Verify) plan(*Config) (*plan, error) {
	return &plan{
		name: "verify", answers: true, pencilmarks: true, reportsOwn: true, selects: true,
		textFields: puzzleOnly, fields: puzzleAndSolution,
		report: cmp.Or(j.Report, io.Discard), start: stateless(verify),
	}, nil
}

func verify(w *worker) error {
	err := w.solve()
	for i := w.lo; i < w.hi && err == nil; i++ {
		if reason := w.audit(i); reason != "" {
			w.task.report = append(append(append(w.task.report, w.at(w.batch.Lines[i])...), reason...), '\n')
		} else if w.run.cfg.Output != nil {
			err = w.emit(w.rowOf(i))
		}
	}
	return err
}

// audit returns why a solved record fails, or "", and counts it.
func (w *worker) audit(i int) (reason string) {
	if w.malformed(i) {
		w.task.tally.failed++
		return w.faults[i].Cause
	}
	switch w.results[i].Status {
	case solver.Multiple:
		reason = "several solutions"
	case solver.Unsolvable:
		reason = "no solution"
		if clash := w.batch.Puzzles[i].Clash(); clash != nil {
			reason = clash.Error()
		}
	}
	switch stored, fault := w.checkAnswer(i); {
	case fault != nil:
		w.task.tally.wrong++
		if reason != "" {
			reason += "; "
		}
		reason += fault.Error()
	case stored && reason != "":
		reason += "; the stored one is valid"
	}
	if reason != "" {
		w.task.tally.failed++
	}
	return reason
}

// checkAnswer never looks at the solution that the search found.
func (w *worker) checkAnswer(i int) (stored bool, fault error) {
	if len(w.batch.Answers) == 0 {
		return false, nil
	}
	switch answer := &w.batch.Answers[i]; {
	case answer.Missing && w.results[i].Status != solver.Unique:
		return false, nil // there is no one answer to store
	case answer.Missing:
		return true, errors.New(answer.Damage)
	case answer.Damage != "":
		return true, errors.New("the answer is damaged: " + answer.Damage)
	case !answer.Stored:
		return false, nil
	case w.marksOf(i) != nil:
		return true, w.marks[i].Check(answer.Grid)
	default:
		return true, solver.Check(w.batch.Puzzles[i], answer.Grid)
	}
}
