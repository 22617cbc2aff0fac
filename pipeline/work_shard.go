package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/gridmill/gridmill/pipeline/internal/sealed"
	"github.com/gridmill/gridmill/writer"
)

// A receipt is written after a shard's other files, and marks it finished.
// Processes that do the same shard write the same files, so they cannot clash.
type receipt struct {
	Plan     string     `json:"plan"`
	Shard    int        `json:"shard"`
	Rows     sealed.Sum `json:"rows"`
	Report   sealed.Sum `json:"report"`
	Stats    Stats      `json:"stats"`
	Messages transcript `json:"messages"`
}

const (
	receiptSuffix = ".done.json"
	reportSuffix  = ".report"
)

func (f *WorkFolder) fileOf(shard int, suffix string) string {
	return filepath.Join(f.dir, shardsFolder, fmt.Sprintf("%05d%s", shard, suffix))
}

func (f *WorkFolder) rowsOf(shard int) string {
	if f.cfg.Output == nil {
		return ""
	}
	format := f.cfg.Format.String()
	if f.cfg.Format == writer.Text {
		format = "txt"
	}
	return f.fileOf(shard, "."+format+compressionSuffixes[f.cfg.Compression])
}

func (f *WorkFolder) reportOf(shard int) string {
	if f.plan.report == nil {
		return ""
	}
	return f.fileOf(shard, reportSuffix)
}

func (f *WorkFolder) receiptOf(shard int) (r receipt, ok bool) {
	ok = f.stored != nil && sealed.Read(f.fileOf(shard, receiptSuffix), &r) == nil && r.Plan == f.stored.ID && r.Shard == shard
	return r, ok
}

func (f *WorkFolder) isWhole(ctx context.Context, shard int) bool {
	r, ok := f.receiptOf(shard)
	return ok && copyChecked(ctx, io.Discard, f.rowsOf(shard), r.Rows) == nil && copyChecked(ctx, io.Discard, f.reportOf(shard), r.Report) == nil
}

// copyChecked copies nothing for an empty name.
func copyChecked(ctx context.Context, to io.Writer, name string, want sealed.Sum) error {
	if name == "" {
		return nil
	}
	sum, err := sealed.Copy(ctx, to, name)
	if err == nil && sum != want {
		return fmt.Errorf("%s is damaged; run the command again to redo it", name)
	}
	return err
}

// Do runs the given shards, one after another on every worker, and skips those
// that are whole. Their messages are kept for [WorkFolder.Merge].
func (f *WorkFolder) Do(ctx context.Context, shards []int) error {
	if err := f.Prepare(ctx); err != nil {
		return err
	}
	var total extent
	for _, shard := range shards {
		if shard < 0 || shard >= len(f.stored.Slices) {
			return fmt.Errorf("there is no shard %d of %d: they count from 0", shard, len(f.stored.Slices))
		}
		total.records += f.stored.Slices[shard].To - f.stored.Slices[shard].From
	}
	console := &console{out: f.cfg.Messages}
	defer console.showProgress(f.cfg.Progress, total)()
	for _, shard := range shards {
		if f.isWhole(ctx, shard) {
			continue
		}
		// A doubled task loses its temporary files to the merge.
		if err := f.do(ctx, shard, console); err != nil && !f.isWhole(ctx, shard) {
			return err
		}
	}
	return nil
}

func (f *WorkFolder) do(ctx context.Context, shard int, console *console) error {
	rows, err := createSummed(ctx, f.rowsOf(shard))
	if err != nil {
		return err
	}
	defer rows.discard()
	report, err := createSummed(ctx, f.reportOf(shard))
	if err != nil {
		return err
	}
	defer report.discard()

	cfg, r := f.cfg, receipt{Plan: f.stored.ID, Shard: shard}
	if cfg.slice, cfg.Progress = &f.stored.Slices[shard], false; cfg.Output != nil {
		cfg.Output = rows
	}
	console.record(&r.Messages)
	if r.Stats, err = runPass(ctx, reportingTo{f.job, report}, cfg, console); err != nil {
		return err
	}
	if err := f.checkInputs(ctx, false); err != nil {
		return err
	}
	if err := cmp.Or(rows.commit(), report.commit()); err != nil {
		return err
	}
	r.Rows, r.Report = rows.Sum(), report.Sum()
	return sealed.Write(f.fileOf(shard, receiptSuffix), r)
}

// reportingTo is a job with its report sent elsewhere.
type reportingTo struct {
	Job
	report io.Writer
}

func (j reportingTo) plan(cfg *Config) (*plan, error) {
	p, err := j.Job.plan(cfg)
	if err == nil {
		p.report = j.report
	}
	return p, err
}

// A summedFile with no name keeps nothing.
type summedFile struct {
	*sealed.Summer
	commit  func() error
	discard func()
}

func createSummed(ctx context.Context, name string) (*summedFile, error) {
	if name == "" {
		return &summedFile{sealed.NewSummer(io.Discard), func() error { return nil }, func() {}}, nil
	}
	file, err := writer.Create(name)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, file.Discard)
	return &summedFile{sealed.NewSummer(file), file.Commit, func() { stop(); file.Discard() }}, nil
}
