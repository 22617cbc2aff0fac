package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridmill/gridmill/pipeline/internal/sealed"
)

// A WorkFolder holds the shards of one job, so that the job can be resumed after
// a crash or spread over machines that share a file system. Any number of
// processes may use one folder at once. A WorkFolder is for one goroutine.
type WorkFolder struct {
	dir     string
	job     Job
	cfg     Config
	plan    *plan
	wanted  workOrder
	stored  *workPlan // nil until the folder has one
	audited bool      // the inputs' checksums have been compared
}

const (
	planFile     = "plan.json"
	shardsFolder = "shards"
)

// OpenWorkFolder returns the folder for a job in so many shards. It refuses one
// that was made for other inputs or options. It writes nothing.
//
// Only [WorkFolder.Merge] writes to cfg.Output and to a [Verify] job's report,
// but without an Output the shards keep no rows.
func OpenWorkFolder(ctx context.Context, dir string, shards int, job Job, cfg Config) (*WorkFolder, error) {
	if err := cfg.settle(); err != nil {
		return nil, err
	}
	p, err := planShards(job, cfg, shards)
	if err != nil {
		return nil, err
	}
	f := &WorkFolder{dir: dir, job: job, cfg: cfg, plan: p, wanted: newWorkOrder(p, &cfg, shards)}
	var stored workPlan
	switch err := sealed.Read(filepath.Join(dir, planFile), &stored); {
	case errors.Is(err, fs.ErrNotExist):
		return f, f.refuseForeignFiles()
	case err != nil:
		return nil, f.refusal(err)
	}
	if err := stored.Order.differenceFrom(f.wanted); err != nil {
		return nil, f.refusal(fmt.Errorf("it was made for another job: %w", err))
	}
	f.stored = &stored
	return f, f.checkInputs(ctx, false)
}

func (f *WorkFolder) refusal(cause error) error {
	return fmt.Errorf("work folder %s: %w; resume it with the command that began it, or start afresh in another folder", f.dir, cause)
}

func isTemporary(name string) bool {
	return strings.HasPrefix(name, ".gridmill-") && strings.HasSuffix(name, ".tmp")
}

func (f *WorkFolder) refuseForeignFiles() error {
	entries, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	foreign := false
	for _, entry := range entries {
		if entry.Name() == planFile {
			return nil // another process has just made it
		}
		foreign = foreign || !isTemporary(entry.Name())
	}
	if foreign {
		return fmt.Errorf("work folder %s: it holds other files and no %s; name a new or empty folder", f.dir, planFile)
	}
	return nil
}

// Prepare makes the folder, unless that has been done. It reads the inputs to
// find where each shard starts.
func (f *WorkFolder) Prepare(ctx context.Context) (err error) {
	if f.stored == nil {
		if err := os.MkdirAll(f.dir, 0o777); err != nil {
			return err
		}
		made := &workPlan{Order: f.wanted}
		if made.Inputs, err = stampAll(ctx, f.cfg.Inputs); err != nil {
			return err
		}
		if made.Slices, err = split(ctx, f.plan, f.cfg, f.wanted.Shards); err != nil {
			return err
		}
		made.ID = made.identify()
		if err := sealed.Write(filepath.Join(f.dir, planFile), made); err != nil {
			return err
		}
		f.stored, f.audited = made, true
	}
	return os.MkdirAll(filepath.Join(f.dir, shardsFolder), 0o777)
}

// Missing returns the numbers of the shards that are not finished, or are
// damaged. It reads the inputs and every finished shard.
func (f *WorkFolder) Missing(ctx context.Context) (missing []int, err error) {
	if err := f.checkInputs(ctx, true); err != nil {
		return nil, err
	}
	for shard := range f.wanted.Shards {
		if !f.isWhole(ctx, shard) {
			missing = append(missing, shard)
		}
	}
	return missing, ctx.Err()
}

// Finished counts the shards that claim to be finished. It checks none, and is
// quick enough for a progress bar.
func (f *WorkFolder) Finished() (count int) {
	entries, _ := os.ReadDir(filepath.Join(f.dir, shardsFolder))
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), receiptSuffix) {
			count++
		}
	}
	return count
}

// sweep removes what killed processes left. Once all shards are whole, a
// process that still writes one has nothing to add.
func (f *WorkFolder) sweep() {
	dir := filepath.Join(f.dir, shardsFolder)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isTemporary(entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
