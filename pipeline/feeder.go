package pipeline

import (
	"context"
	"errors"
	"io"

	"github.com/gridmill/gridmill/reader"
	"github.com/gridmill/gridmill/writer"
)

// A feeder turns the inputs, or a count of items to make, into tasks. All its
// reads are made on goroutines that a cancelled run can leave behind.
type feeder struct {
	inputs  []Input
	options reader.Options
	plan    *plan
	slice   *slice

	held []*openInput  // pipes that were opened early for their columns
	idle chan struct{} // closed when the latest goroutine ends
}

func (r *run) newFeeder() *feeder {
	f := &feeder{inputs: r.cfg.Inputs, plan: r.plan, slice: r.cfg.slice, held: make([]*openInput, len(r.cfg.Inputs))}
	f.options = reader.Options{
		Column: r.cfg.Column, AnswerColumn: r.cfg.AnswerColumn, Answers: r.plan.answers, Keep: r.keeps(), Workers: r.cfg.Workers,
		// Compressed frames follow the blocks, so there they must not depend on timing.
		Prompt:       r.cfg.Compression == writer.Uncompressed,
		BlockRecords: int(r.plan.recordsPerTask()),
	}
	return f
}

// recordsPerTask keeps a task's output within what it may queue, so that jobs
// that write a lot still run in parallel.
func (p *plan) recordsPerTask() int64 {
	const rowsPerTask = 4096
	return max(1, rowsPerTask/max(1, p.rowsPerRecord))
}

func (f *feeder) background(work func()) {
	idle := make(chan struct{})
	f.idle = idle
	go func() {
		defer close(idle)
		work()
	}()
}

// release closes what is still held, once no goroutine is using it.
func (f *feeder) release() {
	go func() {
		if f.idle != nil {
			<-f.idle
		}
		for _, in := range f.held {
			if in != nil {
				in.close()
			}
		}
	}()
}

// columns returns the kept columns of every input, which a header needs before any row.
func (f *feeder) columns(ctx context.Context) ([]string, error) {
	var names []string
	var failure error
	f.background(func() {
		for i, input := range f.inputs {
			in, err := input.open(f.options)
			if failure = err; err != nil {
				return
			}
			names = append(names, in.Columns()...)
			if input.reopens() {
				in.close()
			} else {
				f.held[i] = in
			}
		}
	})
	if _, _, err := receive(ctx, f.idle); err != nil {
		return nil, err
	}
	return names, failure
}

// extent says how much work there is, for the progress bar.
func (f *feeder) extent() extent {
	switch {
	case f.slice != nil:
		return extent{records: f.slice.To - f.slice.From}
	case f.plan.made != nil:
		return extent{records: *f.plan.made}
	}
	total, _ := measure(f.inputs)
	return extent{bytes: max(total, 0)}
}

func (f *feeder) start(q *queues) {
	f.background(func() {
		defer close(q.ordered)
		defer close(q.todo)
		if f.plan.made != nil {
			f.feedRange(q)
		} else if err := f.feedInputs(q); err != nil {
			if t, ok, _ := receive(q.ctx, q.free); ok {
				t.err, t.bytes = err, 0
				q.submit(t)
			}
		}
	})
}

// feedRange starts with small tasks, so that a small job still uses every worker.
func (f *feeder) feedRange(q *queues) {
	from, to := int64(0), *f.plan.made
	if f.slice != nil {
		from, to = f.slice.From, f.slice.To
	}
	for first := from; first < to; {
		t, _, err := receive(q.ctx, q.free)
		if err != nil {
			return
		}
		size := min(max((first-from)/16, 16), f.plan.recordsPerTask(), to-first)
		t.first, t.size = first, size
		q.submit(t)
		first += size
	}
}

func (f *feeder) feedInputs(q *queues) error {
	first := 0
	if f.slice != nil {
		first = f.slice.Start.Input
	}
	for i := first; i < len(f.inputs) && !f.slice.endsBefore(i, 0); i++ {
		if err := f.feedInput(q, i); err != nil {
			return err
		}
	}
	return nil
}

func (f *feeder) feedInput(q *queues, i int) (err error) {
	in := f.held[i]
	if f.held[i] = nil; in == nil {
		if in, err = f.inputs[i].open(f.options); err != nil {
			return err
		}
	}
	defer in.close()
	if f.slice != nil && i == f.slice.Start.Input {
		if err := in.Resume(f.slice.Start.Position); err != nil {
			return err
		}
	}
	for offset := int64(0); ; {
		t, _, err := receive(q.ctx, q.free)
		if err != nil {
			return err
		}
		if err := in.Next(&t.block); err != nil {
			q.free <- t
			if errors.Is(err, io.EOF) {
				q.unblocked += in.BytesRead() - offset
				return nil
			}
			return err
		}
		if f.slice.endsBefore(i, t.block.Position().Offset) {
			q.free <- t
			return nil
		}
		t.input, t.bytes = i, t.block.InputOffset()-offset
		offset += t.bytes
		q.submit(t)
	}
}
