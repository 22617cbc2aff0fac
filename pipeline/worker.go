package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/digests"
	"github.com/gridmill/gridmill/reader"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/writer"
)

// A worker is one goroutine of the pool, with all the memory that it reuses.
// A job's routine sees the task at hand as records lo to hi-1 of the batch.
type worker struct {
	run     *run
	queues  *queues
	ctx     context.Context
	process func() error
	solver  *solver.Solver
	out     *writer.Encoder

	task    *task
	batch   reader.Batch
	lo, hi  int
	index   int64            // records before the batch in its input
	ordinal int64            // records before the batch in all inputs
	results []solver.Result  // by record; set by solve
	digests []digests.Digest // by record; set by digestAll
	// By record, and empty when the batch has none of that kind.
	faults []*reader.Fault
	marks  []*solver.Pencilmarks

	row        row
	keptValues []reader.Value
	keptSlots  []*reader.Value
}

func newWorker(r *run, q *queues) (w *worker, err error) {
	w = &worker{run: r, queues: q, ctx: q.ctx, out: writer.NewEncoder(r.options)}
	opts := r.plan.search
	opts.Kernel = r.cfg.Kernel
	if w.solver, err = solver.New(opts); err != nil {
		return nil, err
	}
	w.process, err = r.plan.start(w)
	return w, err
}

func (w *worker) do(t *task) error {
	w.task = t
	if w.run.plan.made != nil {
		w.lo, w.hi, w.index, w.ordinal = 0, int(t.size), t.first, t.first
		w.batch.Puzzles = resize(w.batch.Puzzles, w.hi)
	} else if err := w.parse(); err != nil {
		return err
	}
	t.tally.records = int64(w.hi - w.lo)
	w.results = resize(w.results, w.hi)
	err := w.process()
	if err == nil && w.out.Len() > 0 {
		err = w.flush()
	}
	if err != nil {
		w.out = writer.NewEncoder(w.run.options)
	}
	return err
}

// resize returns a slice of length n, with whatever it held.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (w *worker) parse() error {
	t, b := w.task, &w.batch
	if err := t.block.Parse(b); err != nil {
		return err
	}
	if err := w.number(); err != nil {
		return err
	}
	owned := true
	if w.lo, w.hi = 0, len(b.Puzzles); w.run.cfg.slice != nil {
		w.lo, w.hi, owned = w.run.cfg.slice.share(w.ordinal, len(b.Puzzles))
	}
	if owned {
		t.tally.skipped = int64(b.Skipped)
		if len(b.Warnings) > 0 {
			t.warning = w.at(b.Warnings[0].Line) + b.Warnings[0].Cause
		}
	}
	w.indexFaults()
	return w.indexMarks()
}

// number learns from the task before how many records precede this one's.
func (w *worker) number() error {
	t, n := w.task, int64(len(w.batch.Puzzles))
	if _, _, err := receive(w.ctx, t.before.numbered); err != nil {
		return err
	}
	w.index, w.ordinal = t.before.index, t.before.ordinal
	if t.before.input != t.input {
		w.index = 0
	}
	t.after.input, t.after.index, t.after.ordinal = t.input, w.index+n, w.ordinal+n
	close(t.after.numbered)
	return nil
}

// inOrder runs step after those of all earlier tasks, and alone. A job that
// uses it must do so once for every task.
func (w *worker) inOrder(step func() error) error {
	if _, _, err := receive(w.ctx, w.task.before.stepped); err != nil {
		return err
	}
	defer close(w.task.after.stepped)
	return step()
}

func (w *worker) indexFaults() {
	if w.faults = w.faults[:0]; len(w.batch.Faults) > 0 {
		w.faults = append(w.faults, make([]*reader.Fault, len(w.batch.Puzzles))...)
	}
	for k := range w.batch.Faults {
		f := &w.batch.Faults[k]
		w.faults[f.Record] = f
		if f.Record >= w.lo && f.Record < w.hi {
			w.task.tally.statuses[solver.Malformed]++
			if !w.run.plan.reportsOwn {
				w.note(f.Record, f.Cause)
			}
		}
	}
}

func (w *worker) indexMarks() error {
	if w.marks = w.marks[:0]; len(w.batch.Marks) == 0 {
		return nil
	}
	if !w.run.plan.pencilmarks {
		return fmt.Errorf("%s%s does not take pencilmarks; only solve, count and verify do",
			w.at(w.batch.Lines[w.batch.Marks[0].Record]), w.run.plan.name)
	}
	w.marks = append(w.marks, make([]*solver.Pencilmarks, len(w.batch.Puzzles))...)
	for k := range w.batch.Marks {
		w.marks[w.batch.Marks[k].Record] = &w.batch.Marks[k].Marks
	}
	return nil
}

func (w *worker) malformed(i int) bool { return len(w.faults) > 0 && w.faults[i] != nil }

// marksOf returns nil unless the record is given as pencilmarks.
func (w *worker) marksOf(i int) *solver.Pencilmarks {
	if len(w.marks) == 0 {
		return nil
	}
	return w.marks[i]
}

// at starts a message about a line of the task's input.
func (w *worker) at(line int64) string {
	return fmt.Sprintf("%s:%d: ", printable(w.run.cfg.Inputs[w.task.input].Name), line)
}

// note tells the user about record i.
func (w *worker) note(i int, message string) {
	if t := w.task; len(t.notes) < shownMessages {
		t.notes = append(t.notes, w.at(w.batch.Lines[i])+message)
	} else {
		t.hidden++
	}
}

// flushIfFull bounds the memory of a task that writes without bound. Where it
// cuts depends only on the bytes, as compressed output needs.
func (w *worker) flushIfFull() error {
	if w.out.Len() < chunkBytes {
		return nil
	}
	return w.flush()
}

func (w *worker) flush() error {
	var spare []byte
	select {
	case spare = <-w.queues.spareChunks:
	default:
	}
	select {
	case w.task.chunks <- w.out.Seal(spare):
	case <-w.ctx.Done():
	}
	return w.ctx.Err()
}
