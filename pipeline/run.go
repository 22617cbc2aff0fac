package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/gridmill/gridmill/writer"
)

// maxWorkers refuses a slip of the finger before it takes all memory.
const maxWorkers = 4096

// Run does the job. A malformed record is no error: it is counted, and reported
// on cfg.Messages. After an error the output is incomplete.
//
// Run returns soon after ctx ends, unless a write is blocked. A read that is
// blocked then is left to finish by itself.
func Run(ctx context.Context, job Job, cfg Config) (Stats, error) {
	if err := cfg.settle(); err != nil {
		return Stats{}, err
	}
	if cfg.Shard != (Shard{}) {
		var err error
		if cfg.slice, err = cfg.Shard.locate(ctx, job, cfg); err != nil {
			return Stats{}, err
		}
	}
	console := &console{out: cfg.Messages}
	defer console.finish()
	return runPass(ctx, job, cfg, console)
}

// settle fills in the defaults, and finds what would stop the run.
func (c *Config) settle() (err error) {
	if c.Workers < 0 || c.Workers > maxWorkers {
		return fmt.Errorf("%d workers: the limit is 1 to %d", c.Workers, maxWorkers)
	}
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	if c.Blank != 0 && c.Blank != '.' && c.Blank != '0' {
		return fmt.Errorf("the blank must be . or 0, not %q", c.Blank)
	}
	if c.Messages == nil {
		c.Messages, c.Progress = io.Discard, false
	}
	if c.Kernel, err = c.Kernel.Resolve(); err != nil {
		return err
	}
	_, err = measure(c.Inputs)
	return err
}

// A run is one pass of a job over its inputs.
type run struct {
	ctx     context.Context
	cfg     Config
	plan    *plan
	console *console

	names   [][]byte // of the inputs
	fields  []*field
	kept    *keptColumns // nil unless columns are kept
	options writer.Options
	out     *writer.Writer
	stats   Stats
}

func runPass(ctx context.Context, job Job, cfg Config, console *console) (Stats, error) {
	began := time.Now()
	p, err := job.plan(&cfg)
	if err != nil {
		return Stats{}, err
	}
	r := &run{ctx: ctx, cfg: cfg, plan: p, console: console}
	r.stats = Stats{Job: p.name, Workers: cfg.Workers, Kernel: cfg.Kernel.String()}
	for _, in := range cfg.Inputs {
		r.names = append(r.names, []byte(in.Name))
	}
	err = r.execute()
	r.stats.Seconds = time.Since(began).Seconds()
	return r.stats, err
}

func (r *run) execute() (err error) {
	if r.fields, err = chooseFields(r.plan, &r.cfg); err != nil {
		return err
	}
	if r.plan.prepare != nil {
		if err := r.plan.prepare(r); err != nil {
			return err
		}
	}
	feed := r.newFeeder()
	defer feed.release()
	if err := r.openOutput(feed); err != nil {
		return err
	}
	r.console.beginPass()
	defer r.console.showProgress(r.cfg.Progress, feed.extent())()
	if err := r.pool(feed); err != nil {
		return err
	}
	if s := r.cfg.slice; s != nil {
		if r.stats.BytesIn = s.Bytes; r.stats.Records != s.To-s.From {
			return fmt.Errorf("shard %d has %d records, not %d: the input has changed", s.Number, r.stats.Records, s.To-s.From)
		}
	}
	err = r.out.Close()
	r.stats.BytesOut = r.out.Size()
	return err
}

// keeps reports whether the rows carry the input's other columns.
func (r *run) keeps() bool {
	return r.cfg.Output != nil && r.plan.made == nil && (r.cfg.Keep || r.plan.selects && len(r.cfg.Fields) == 0)
}

func (r *run) openOutput(feed *feeder) (err error) {
	r.options = writer.Options{
		Format: r.cfg.Format, Compression: r.cfg.Compression, Blank: r.cfg.Blank,
		OmitHeader: r.cfg.slice != nil && r.cfg.slice.Number > 0,
	}
	for _, f := range r.fields {
		r.options.Columns = append(r.options.Columns, writer.Column{Name: f.name, Kind: f.kind})
	}
	if r.keeps() {
		names, err := feed.columns(r.ctx)
		if err != nil {
			return err
		}
		r.kept = newKeptColumns(names, r.plan)
		r.options.Columns = append(r.options.Columns, r.kept.columns...)
	}
	r.out, err = writer.New(cmp.Or(r.cfg.Output, io.Discard), r.options)
	return err
}
