package pipeline

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/gridmill/gridmill/reader"
)

const (
	// Tasks are pooled, and this bounds them, so one slow puzzle cannot grow
	// memory. More than one for each worker lets the others go on behind it.
	tasksPerWorker = 4
	// A task that writes more than this many chunks waits for its turn.
	chunksPerTask = 4
	chunkBytes    = 512 << 10
)

// A task is one block of input, or one range of items to make, on its way
// from the feeder through a worker to the collator.
type task struct {
	block       reader.Block
	input       int
	first, size int64 // the range, if there is no input
	bytes       int64 // of the input that the block accounts for

	before, after *relay
	chunks        chan []byte // closed when the worker is done
	outcome
}

// An outcome is all that a worker hands back besides its chunks.
type outcome struct {
	tally   tally
	notes   []string // the first few messages
	hidden  int64    // the rest
	warning string
	report  []byte
	err     error // ends the run once all before it is written
}

// A relay passes from each task to the next, for the two steps that need input order.
type relay struct {
	numbered chan struct{} // closed once the three below are set
	input    int
	index    int64 // records so far in that input
	ordinal  int64 // records so far in all inputs

	stepped chan struct{} // closed once the job's ordered step is done
}

func newRelay() *relay { return &relay{numbered: make(chan struct{}), stepped: make(chan struct{})} }

// queues join the three stages. The feeder puts each task in both todo and
// ordered, so the collator only has to wait on the oldest.
type queues struct {
	ctx                 context.Context
	free, todo, ordered chan *task
	spareChunks         chan []byte

	// These are the feeder's until it closes the queues.
	last      *relay
	unblocked int64 // bytes of input that follow the last block of their file
}

func (r *run) pool(feed *feeder) error {
	group, ctx := errgroup.WithContext(r.ctx)
	tasks := r.cfg.Workers * tasksPerWorker
	q := &queues{
		ctx: ctx, free: make(chan *task, tasks), todo: make(chan *task, tasks), ordered: make(chan *task, tasks),
		spareChunks: make(chan []byte, tasks*chunksPerTask), last: firstRelay(r.cfg.slice),
	}
	for range tasks {
		q.free <- new(task)
	}
	// The feeder stays out of the group, because nothing can interrupt a blocked read.
	feed.start(q)
	for range r.cfg.Workers {
		group.Go(func() error { return r.work(q) })
	}
	group.Go(func() error { return r.collate(q) })
	if err := group.Wait(); err != nil {
		return err
	}
	r.stats.BytesIn += q.unblocked
	return nil
}

func firstRelay(s *slice) *relay {
	first := newRelay()
	if s != nil {
		first.input, first.index, first.ordinal = s.Start.Input, s.Start.Index, s.Start.Ordinal
	}
	close(first.numbered)
	close(first.stepped)
	return first
}

// submit never blocks: the queues have room for every task.
func (q *queues) submit(t *task) {
	t.before, t.after = q.last, newRelay()
	t.chunks = make(chan []byte, chunksPerTask)
	q.last = t.after
	q.ordered <- t
	q.todo <- t
}

// receive is <-c under a context.
func receive[T any](ctx context.Context, c <-chan T) (value T, ok bool, err error) {
	select {
	case value, ok = <-c:
	case <-ctx.Done():
	}
	return value, ok, ctx.Err()
}

func (r *run) work(q *queues) error {
	w, err := newWorker(r, q)
	if err != nil {
		return err
	}
	for {
		t, ok, err := receive(q.ctx, q.todo)
		if !ok || err != nil {
			return err
		}
		if t.err == nil {
			t.err = w.do(t)
		}
		close(t.chunks)
		// Workers hold every core, so the collator and the feeder would otherwise
		// wait until the queue has run dry.
		runtime.Gosched()
	}
}

func (r *run) collate(q *queues) error {
	for {
		t, ok, err := receive(q.ctx, q.ordered)
		if !ok || err != nil {
			return err
		}
		if err := r.writeChunks(q, t); err != nil {
			return err
		}
		r.stats.add(&t.tally)
		r.stats.BytesIn += t.bytes
		r.console.take(t)
		if len(t.report) > 0 {
			if err := r.console.report(r.plan.report, t.report); err != nil {
				return err
			}
		}
		if t.err != nil {
			return t.err
		}
		t.outcome = outcome{notes: t.notes[:0], report: t.report[:0]}
		q.free <- t
	}
}

func (r *run) writeChunks(q *queues, t *task) error {
	for {
		chunk, ok, err := receive(q.ctx, t.chunks)
		if !ok || err != nil {
			return err
		}
		if err := r.out.WriteChunk(chunk); err != nil {
			return err
		}
		select {
		case q.spareChunks <- chunk:
		default:
		}
	}
}
