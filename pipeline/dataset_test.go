package pipeline_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/pipeline"
)

// built returns a reader of the new dataset's files.
func built(t *testing.T, d pipeline.Dataset, input []string, workers int) func(name string) string {
	t.Helper()
	d.Dir = filepath.Join(t.TempDir(), "data")
	cfg := pipeline.Config{Inputs: textInputs(strings.Join(input, "\n")), Workers: workers}
	if _, _, err := pipeline.BuildDataset(t.Context(), d, cfg); err != nil {
		t.Fatal(err)
	}
	return func(name string) string {
		content, err := os.ReadFile(filepath.Join(d.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
}

func TestDatasetDependsOnSeedAlone(t *testing.T) {
	input := freshPuzzles()[:500]
	d := pipeline.Dataset{Seed: 9, Test: 100, Copies: 3}
	whole := built(t, d, input, 1)
	if again := built(t, d, input, 6); again("manifest.json") != whole("manifest.json") {
		t.Error("the manifest, and so some file, depends on the workers")
	}
	if sum := sha256.Sum256([]byte(strings.Join(input, "\n"))); !strings.Contains(whole("manifest.json"), fmt.Sprintf("%x", sum)) {
		t.Error("the manifest lacks the sum of the input")
	}
	// What a seed gives may not change between releases.
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(whole("train.csv")+whole("test.csv")))); sum != "569b218d48345e7465a3d39c0706c843eb89fe0fc24f747795be9128bb5e9e8e" {
		t.Errorf("the dataset now sums to %s", sum)
	}
	d.Train = new(uint64(40))
	reversed := slices.Clone(input)
	slices.Reverse(reversed)
	small := built(t, d, reversed, 2)
	if small("test.csv") != whole("test.csv") || !strings.HasPrefix(whole("train.csv"), small("train.csv")) || strings.Count(small("train.csv"), "\n") != 161 {
		t.Error("a smaller training set changed the split")
	}
	if d.Seed++; built(t, d, input, 2)("test.csv") == whole("test.csv") {
		t.Error("another seed gave the same split")
	}
}

func TestDatasetDoesNotLeak(t *testing.T) {
	originals := strings.Join(freshPuzzles()[:100], "\n")
	copies, _ := outputOf(t, pipeline.Augment{Seed: 1, Copies: 4}, pipeline.Config{Inputs: textInputs(originals)})
	solutions, _ := outputOf(t, pipeline.Solve{}, pipeline.Config{Inputs: textInputs(originals)})
	for bySolution, distinct := range map[bool]int64{false: 200, true: 100} {
		data := built(t, pipeline.Dataset{Test: 50, Copies: 1, BySolution: bySolution}, strings.Fields(copies+solutions), 3)
		job := pipeline.Overlap{Reference: textInputs(data("test.csv"))[0], BySolution: bySolution}
		if _, stats := outputOf(t, job, pipeline.Config{Inputs: textInputs(data("train.csv"))}); stats.Matches != 0 || stats.Records != 2*(distinct-50) {
			t.Errorf("by solution %v: %+v", bySolution, stats)
		}
	}
}

func TestCancelledDatasetLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	parent := t.TempDir()
	go func() {
		for ctx.Err() == nil {
			if started, _ := filepath.Glob(filepath.Join(parent, "*", "train.csv")); len(started) > 0 {
				cancel()
			}
		}
	}()
	d := pipeline.Dataset{Dir: filepath.Join(parent, "data"), Copies: 1 << 40}
	_, _, err := pipeline.BuildDataset(ctx, d, pipeline.Config{Inputs: textInputs(freshPuzzles()[0])})
	cancel()
	if left, _ := os.ReadDir(parent); err == nil || len(left) > 0 {
		t.Errorf("%v, leaving %v", err, left)
	}
}
