package pipeline

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
	"github.com/gridmill/gridmill/writer"
)

// Trace writes the steps to each unique puzzle's solution, as JSON Lines or text.
type Trace struct {
	Style logic.Style
	// MaxSteps cuts a longer trace, and marks it. 0 means 10,000.
	MaxSteps uint64
}

func (j Trace) plan(cfg *Config) (*plan, error) {
	if cfg.Format != writer.JSONL && cfg.Format != writer.Text {
		return nil, fmt.Errorf("trace writes jsonl or text, not %s", cfg.Format)
	}
	j.MaxSteps = cmp.Or(j.MaxSteps, 10_000)
	p := &plan{
		name: "trace", fields: []*field{puzzleField, solutionField, statusField}, ownKeys: []string{"steps", "truncated"},
		rowsPerRecord: 128, options: map[string]any{"--style": j.Style, "--max-steps": j.MaxSteps},
		start: func(w *worker) (func() error, error) {
			return (&tracer{Trace: j, worker: w, json: cfg.Format == writer.JSONL}).process, nil
		},
	}
	if j.Style == logic.StyleBacktrack {
		p.rowsPerRecord = 1024
	}
	return p, nil
}

type tracer struct {
	Trace
	*worker
	json bool
	text []byte
}

func (t *tracer) process() error {
	err := t.solve()
	for i := t.lo; i < t.hi && err == nil; i++ {
		err = t.trace(t.rowOf(i))
	}
	return err
}

// trace streams the steps, so "truncated" comes after them.
func (t *tracer) trace(r *row) error {
	if err := t.writeValues(r); err != nil {
		return err
	}
	if t.json {
		t.out.Raw([]byte(`,"steps":[`))
	}
	truncated, err := t.writeSteps(r)
	switch {
	case err != nil:
		return err
	case t.json:
		t.out.Raw(strconv.AppendBool(append(t.text[:0], `],"truncated":`...), truncated))
	case truncated:
		t.out.Raw(fmt.Appendf(t.text[:0], "\n  truncated after %d steps\n", t.MaxSteps))
	default:
		t.out.Raw([]byte("\n"))
	}
	t.out.EndRow()
	return t.flushIfFull()
}

func (t *tracer) writeSteps(r *row) (truncated bool, failure error) {
	if r.result.Status != solver.Unique {
		return false, nil
	}
	var steps uint64
	err := logic.Trace(t.ctx, r.puzzle, &r.result.Solution, t.Style, func(step *logic.Step) bool {
		if truncated = steps == t.MaxSteps; truncated {
			return false
		}
		switch steps++; {
		case !t.json:
			t.text = step.AppendText(append(t.text[:0], "\n  "...))
		case steps == 1:
			t.text = step.AppendJSON(t.text[:0])
		default:
			t.text = step.AppendJSON(append(t.text[:0], ','))
		}
		t.out.Raw(t.text)
		failure = t.flushIfFull()
		return failure == nil
	})
	return truncated, cmp.Or(failure, err)
}
