package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/parquet-go/parquet-go"

	"github.com/gridmill/gridmill/pipeline/internal/sealed"
	"github.com/gridmill/gridmill/writer"
)

// Merge joins the shards into the output, and returns the sum of their
// statistics. If any is missing, it writes nothing. It checks each against its
// checksum as it goes, so after an error the output is incomplete.
func (f *WorkFolder) Merge(ctx context.Context) (Stats, error) {
	receipts, err := f.allReceipts()
	if err != nil {
		return Stats{}, err
	}
	if err := f.checkInputs(ctx, true); err != nil {
		return Stats{}, err
	}
	out := sealed.NewSummer(f.cfg.Output)
	join := f.joinBytes
	if f.cfg.Output != nil && f.cfg.Format == writer.Parquet {
		join = f.joinParquet
	}
	if err := join(ctx, out, receipts); err != nil {
		return Stats{}, err
	}
	console, stats := &console{out: f.cfg.Messages}, Stats{Job: f.plan.name}
	defer console.finish()
	for _, r := range receipts {
		if err := copyChecked(ctx, f.plan.report, f.reportOf(r.Shard), r.Report); err != nil {
			return stats, err
		}
		console.replay(&r.Messages)
		stats.include(&r.Stats)
	}
	stats.BytesOut = out.Sum().Size
	f.sweep()
	return stats, nil
}

func (f *WorkFolder) allReceipts() (receipts []receipt, err error) {
	var missing []int
	for shard := range f.wanted.Shards {
		r, ok := f.receiptOf(shard)
		if receipts = append(receipts, r); !ok {
			missing = append(missing, shard)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("work folder %s: %d of %d shards are missing, the first being shard %d; run the command again to do them",
			f.dir, len(missing), len(receipts), missing[0])
	}
	return receipts, nil
}

func (f *WorkFolder) joinBytes(ctx context.Context, out io.Writer, receipts []receipt) error {
	for _, r := range receipts {
		if err := copyChecked(ctx, out, f.rowsOf(r.Shard), r.Rows); err != nil {
			return err
		}
	}
	return nil
}

// joinParquet copies row groups, since Parquet files cannot be laid end to end.
func (f *WorkFolder) joinParquet(ctx context.Context, out io.Writer, receipts []receipt) error {
	var joined *parquet.GenericWriter[any]
	add := func(name string, sum sealed.Sum) error {
		if err := copyChecked(ctx, io.Discard, name, sum); err != nil {
			return err
		}
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		part, err := parquet.OpenFile(file, sum.Size)
		if err != nil {
			return err
		}
		if joined == nil {
			joined = parquet.NewGenericWriter[any](out, part.Schema(), parquet.Compression(&parquet.Zstd))
		}
		for _, group := range part.RowGroups() {
			if _, err := joined.WriteRowGroup(group); err != nil {
				return err
			}
		}
		return nil
	}
	for _, r := range receipts {
		if err := add(f.rowsOf(r.Shard), r.Rows); err != nil {
			return err
		}
	}
	return joined.Close()
}
