package pipeline

import (
	"context"
	"fmt"
	"math/bits"
	"sort"

	"github.com/gridmill/gridmill/reader"
)

// A Shard names one of Count contiguous parts of a job, with Number from 0. The
// outputs of all the parts, joined in order, are the output of the whole, except
// in Parquet. The inputs must be files. The zero value is the whole job.
type Shard struct{ Number, Count int }

// maxShards refuses a slip of the finger before it fills a file system.
const maxShards = 100_000

// A slice is where a shard lies in the inputs. Work folders store it, so it says
// nothing that depends on the size of blocks.
type slice struct {
	Number int `json:"number"`
	// The slice is records From to To-1, counted from 0 over all inputs.
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Those records lie after Start and before End. Without an End it reads all that is left.
	Start bookmark  `json:"start"`
	End   *bookmark `json:"end,omitempty"`
	// Bytes is the slice's share of the input's size.
	Bytes int64 `json:"bytes"`
}

// A bookmark is the start of a block of input.
type bookmark struct {
	Input    int             `json:"input"`
	Position reader.Position `json:"position"`
	// Index counts the records before it in its input, and Ordinal those in all inputs.
	Index   int64 `json:"index"`
	Ordinal int64 `json:"ordinal"`
}

// endsBefore reports whether a place in the inputs lies beyond the slice, which may be nil.
func (s *slice) endsBefore(input int, offset int64) bool {
	return s != nil && s.End != nil && (input > s.End.Input || input == s.End.Input && offset >= s.End.Position.Offset)
}

// share returns the slice's records in a block that has so many from ordinal on.
// Where slices meet in a block, its skipped lines belong to the first of them.
func (s *slice) share(ordinal int64, records int) (lo, hi int, owned bool) {
	clamp := func(at int64) int { return int(min(max(at-ordinal, 0), int64(records))) }
	return clamp(s.From), clamp(s.To), ordinal >= s.From
}

// planShards finds what would stop a job from being cut into n parts.
func planShards(job Job, cfg Config, n int) (*plan, error) {
	if n < 1 || n > maxShards {
		return nil, fmt.Errorf("%d shards: the limit is 1 to %d", n, maxShards)
	}
	p, err := job.plan(&cfg)
	if err != nil {
		return nil, err
	}
	if p.wholeInput {
		return nil, fmt.Errorf("%s must see the whole input, so it cannot be split", p.name)
	}
	for _, in := range cfg.Inputs {
		if !in.reopens() {
			return nil, fmt.Errorf("%s: shards read their input more than once, so it must be a named file, not a pipe", in.Name)
		}
	}
	_, err = chooseFields(p, &cfg)
	return p, err
}

func (s Shard) locate(ctx context.Context, job Job, cfg Config) (*slice, error) {
	p, err := planShards(job, cfg, s.Count)
	if err != nil {
		return nil, err
	}
	if s.Number < 0 || s.Number >= s.Count {
		return nil, fmt.Errorf("there is no shard %d of %d: they count from 0", s.Number, s.Count)
	}
	slices, err := split(ctx, p, cfg, s.Count)
	if err != nil {
		return nil, err
	}
	return &slices[s.Number], nil
}

// split cuts a job into n slices with equal numbers of records. It reads the
// inputs once, and solves nothing.
func split(ctx context.Context, p *plan, cfg Config, n int) ([]slice, error) {
	if p.made != nil {
		return (&scan{records: *p.made}).slices(n), nil
	}
	s := &scan{of: p}
	stats, err := runPass(ctx, s, cfg.reading(cfg.Inputs...), &console{out: cfg.Messages, mute: true})
	if err != nil {
		return nil, err
	}
	s.records, s.bytes = stats.Records, stats.BytesIn
	return s.slices(n), nil
}

// A scan is the job that notes where each block of another job's input starts.
type scan struct {
	of             *plan
	blocks         []scannedBlock
	records, bytes int64
}

type scannedBlock struct {
	bookmark
	records, bytes int64
}

func (s *scan) plan(*Config) (*plan, error) {
	return &plan{name: s.of.name, pencilmarks: s.of.pencilmarks, reportsOwn: true, answers: s.of.answers, rowsPerRecord: s.of.rowsPerRecord,
		start: stateless(func(w *worker) error {
			return w.inOrder(func() error {
				mark := bookmark{Input: w.task.input, Position: w.task.block.Position(), Index: w.index, Ordinal: w.ordinal}
				s.blocks = append(s.blocks, scannedBlock{mark, int64(w.hi), w.task.bytes})
				return nil
			})
		})}, nil
}

func (s *scan) slices(n int) []slice {
	slices := make([]slice, n)
	unclaimed := s.bytes
	for i := range slices {
		part := &slices[i]
		part.Number, part.From, part.To = i, share(s.records, i, n), share(s.records, i+1, n)
		first := sort.Search(len(s.blocks), func(b int) bool {
			return s.blocks[b].Ordinal >= part.From || s.blocks[b].Ordinal+s.blocks[b].records > part.From
		})
		end := sort.Search(len(s.blocks), func(b int) bool { return i < n-1 && s.blocks[b].Ordinal >= part.To })
		if first >= end {
			part.End = &bookmark{}
			continue
		}
		if part.Start = s.blocks[first].bookmark; end < len(s.blocks) {
			part.End = &s.blocks[end].bookmark
		}
		for _, block := range s.blocks[first:end] {
			if block.Ordinal >= part.From {
				part.Bytes += block.bytes
			}
		}
		unclaimed -= part.Bytes
	}
	slices[n-1].Bytes += unclaimed
	return slices
}

// share returns total*i/n without overflow.
func share(total int64, i, n int) int64 {
	high, low := bits.Mul64(uint64(total), uint64(i))
	quotient, _ := bits.Div64(high, low, uint64(n))
	return int64(quotient)
}
