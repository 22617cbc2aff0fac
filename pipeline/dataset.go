package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/folder"
	"github.com/gridmill/gridmill/solver/logic"
)

// Dataset describes a training set for [BuildDataset].
type Dataset struct {
	// Dir is the folder to make. Force replaces one that holds an earlier dataset.
	Dir   string
	Force bool
	// Format is "csv", the default, "jsonl", "parquet" or "hrm".
	Format string

	Seed uint64
	// Test and Train are numbers of puzzles. If Train is nil, it is all the rest.
	Test  uint64
	Train *uint64
	// Copies is the number of random isomorphs after each training puzzle.
	Copies uint64

	// BySolution also treats puzzles with isomorphic solutions as the same.
	BySolution bool
	// Tiers, unless empty, and the clue range, unless MaxClues is 0, say which puzzles to keep.
	Tiers              []logic.Tier
	MinClues, MaxClues int
	// Exclude drops the isomorphs of its puzzles.
	Exclude []Input

	// Version is gridmill's, for the manifest.
	Version string
}

// DatasetCounts says where every record went: Records is the sum of Dropped, and of the puzzles in both parts.
type DatasetCounts struct {
	Records int64   `json:"records"`
	Dropped Dropped `json:"dropped"`
	Train   Part    `json:"train"`
	Test    Part    `json:"test"`
}

// Dropped counts records by the first reason, in this order, that applies.
type Dropped struct {
	Malformed   int64 `json:"malformed"`
	Unsolvable  int64 `json:"unsolvable"`
	Multiple    int64 `json:"multiple"`
	WrongAnswer int64 `json:"wrong_answer"`
	Clues       int64 `json:"clues"`
	Tier        int64 `json:"tier"`
	Excluded    int64 `json:"excluded"`
	Duplicate   int64 `json:"duplicate"`
	NotSampled  int64 `json:"not_sampled"`
}

// String lists the counts that are not zero.
func (d Dropped) String() string {
	reasons := []string{"malformed", "unsolvable", "with several solutions", "with a wrong answer", "outside the clue range",
		"of another tier", "excluded", "duplicate", "not sampled"}
	var parts []string
	for i, n := range []int64{d.Malformed, d.Unsolvable, d.Multiple, d.WrongAnswer, d.Clues, d.Tier, d.Excluded, d.Duplicate, d.NotSampled} {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", reasons[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// A Part is the training or the test set. Its histograms count puzzles, not their copies.
type Part struct {
	Puzzles int64            `json:"puzzles"`
	Rows    int64            `json:"rows"`
	Tiers   map[string]int64 `json:"tiers"`
	Clues   map[int]int64    `json:"clues"`
}

var datasetFormats = []string{"csv", "jsonl", "parquet", "hrm"}

// BuildDataset verifies, dedupes, splits, samples and augments the inputs into a
// folder, which appears whole or not at all. Of cfg's settings for output it uses
// only Blank. The statistics are those of reading the inputs.
func BuildDataset(ctx context.Context, d Dataset, cfg Config) (DatasetCounts, Stats, error) {
	began := time.Now()
	b := &builder{ctx: ctx, Dataset: d, cfg: cfg.reading(cfg.Inputs...)}
	err := b.build()
	b.stats.Seconds = time.Since(began).Seconds()
	return b.counts, b.stats, err
}

// A builder is one dataset in the making.
type builder struct {
	Dataset
	ctx     context.Context
	cfg     Config
	console *console
	folder  *folder.Folder

	counts                     DatasetCounts
	stats                      Stats
	inputs, excluded, products []fileSum
}

func (b *builder) build() (err error) {
	if err := b.check(); err != nil {
		return err
	}
	b.console = &console{out: b.cfg.Messages}
	defer b.console.finish()
	if b.folder, err = folder.Create(b.Dir); err != nil {
		return err
	}
	defer b.folder.Discard()
	defer context.AfterFunc(b.ctx, b.folder.Discard)()
	pool, err := b.gather()
	if err != nil {
		return err
	}
	test, train, err := b.split(pool)
	if err != nil {
		return err
	}
	if b.counts.Train, err = b.writePart("train", train, b.Copies); err != nil {
		return err
	}
	if b.counts.Test, err = b.writePart("test", test, 0); err != nil {
		return err
	}
	if err := b.writeManifest(); err != nil {
		return err
	}
	// The run may have been long, so look again at what is about to be replaced.
	if err := b.checkTarget(); err != nil {
		return err
	}
	return b.folder.Commit()
}

func (b *builder) check() error {
	if b.Format = cmp.Or(b.Format, "csv"); !slices.Contains(datasetFormats, b.Format) {
		return fmt.Errorf("format %q is not one of %s", b.Format, strings.Join(datasetFormats, ", "))
	}
	b.Tiers = slices.Compact(slices.Sorted(slices.Values(b.Tiers)))
	if err := b.cfg.settle(); err != nil {
		return err
	}
	if _, err := measure(b.Exclude); err != nil {
		return err
	}
	return b.checkTarget()
}

func (b *builder) checkTarget() error {
	switch exists, err := folder.Exists(b.Dir); {
	case err != nil || !exists:
		return err
	case !holdsManifest(b.Dir):
		return fmt.Errorf("%s exists and holds no gridmill manifest, so not even --force replaces it; choose another name", b.Dir)
	case !b.Force:
		return fmt.Errorf("%s exists; --force replaces it", b.Dir)
	}
	for _, in := range slices.Concat(b.cfg.Inputs, b.Exclude) {
		if info, err := in.stat(); err == nil && info != nil && folder.Holds(b.Dir, info) {
			return fmt.Errorf("%s holds the input %s, so it cannot be replaced; choose another name", b.Dir, in.Name)
		}
	}
	return nil
}
