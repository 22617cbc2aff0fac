package pipeline_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/solver/generate"
	"github.com/gridmill/gridmill/writer"
)

func saved(t *testing.T, contents ...string) (inputs []pipeline.Input) {
	t.Helper()
	dir := t.TempDir()
	for i, content := range contents {
		inputs = append(inputs, pipeline.Input{Name: filepath.Join(dir, fmt.Sprint("in", i))})
		if err := os.WriteFile(inputs[i].Name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return inputs
}

func eachPuzzle(n int, write func(i int, puzzle string) string) string {
	var text strings.Builder
	for i, puzzle := range freshPuzzles()[:n] {
		text.WriteString(write(i, puzzle))
	}
	return text.String()
}

// layouts each span several blocks.
func layouts(t *testing.T) map[string][]string {
	lines := "A title\n" + mixedLines(400)
	own := func(format writer.Format, compression writer.Compression) []string {
		out, _ := outputOf(t, pipeline.Solve{}, pipeline.Config{
			Inputs: textInputs(lines), Format: format, Compression: compression, Fields: []string{"puzzle"}, Keep: true,
		})
		return []string{out}
	}
	encoder, _ := zstd.NewWriter(nil)
	return map[string][]string{
		"lines":         {strings.ReplaceAll(lines, "\n", "\r\n") + "# the end"},
		"several files": {"", mixedLines(3), "\n\n", lines, mixedLines(1), ""},
		"no records":    {"", "\n\n"},
		"table": {eachPuzzle(400, func(i int, p string) string {
			return map[bool]string{true: "id;puzzle\n"}[i%90 == 0] + fmt.Sprintf("\"row\n%d\";%s\n", i, p)
		})},
		"grids": {eachPuzzle(400, func(i int, p string) string {
			text := fmt.Sprintf("Grid %d\n", i)
			for row := range 9 - min(1, i%70/69) {
				text += p[9*row:9*row+9] + "\n"
			}
			return text
		})},
		"JSON array": {"[" + eachPuzzle(400, func(i int, p string) string { return fmt.Sprintf("{\"id\":%d,\n\"puzzle\":%q},", i, p) }) + "null]"},
		"JSON Lines": own(writer.JSONL, writer.Uncompressed),
		"Parquet":    own(writer.Parquet, writer.Uncompressed),
		"our zstd":   own(writer.CSV, writer.Zstd),
		"gzip":       own(writer.Text, writer.Gzip),
		"one frame":  {string(encoder.EncodeAll([]byte(lines), nil))},
	}
}

func decompressed(t *testing.T, text string, compression writer.Compression) string {
	t.Helper()
	var r io.Reader = strings.NewReader(text)
	var err error
	switch compression {
	case writer.Zstd:
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
	case writer.Gzip:
		r, err = gzip.NewReader(r)
	}
	var plain bytes.Buffer
	if err == nil {
		_, err = plain.ReadFrom(r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plain.String()
}

// counts leaves out the statistics that shards may change.
func counts(s pipeline.Stats) pipeline.Stats {
	s.Seconds, s.BytesOut = 0, 0
	return s
}

func checkJoinedShards(t *testing.T, job pipeline.Job, cfg pipeline.Config, shards int) {
	t.Helper()
	whole, want := outputOf(t, job, cfg)
	var joined strings.Builder
	for i := range shards {
		cfg.Shard = pipeline.Shard{Number: i, Count: shards}
		part, stats := outputOf(t, job, cfg)
		if even := want.Records / int64(shards); stats.Records < even || stats.Records > even+1 {
			t.Errorf("shard %d of %d has %d of %d records", i, shards, stats.Records, want.Records)
		}
		joined.WriteString(part)
		want.SkippedLines -= stats.SkippedLines
		want.BytesIn -= stats.BytesIn
	}
	if decompressed(t, joined.String(), cfg.Compression) != decompressed(t, whole, cfg.Compression) {
		t.Errorf("%d shards differ from the whole", shards)
	}
	if want.SkippedLines != 0 || want.BytesIn != 0 {
		t.Errorf("%d shards leave %d skipped lines and %d bytes uncounted", shards, want.SkippedLines, want.BytesIn)
	}
}

func TestShardsOfEveryLayoutJoinToTheWhole(t *testing.T) {
	for name, contents := range layouts(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cfg := pipeline.Config{Inputs: saved(t, contents...), Format: writer.CSV, Keep: true, Fields: []string{"file", "line", "index", "solution", "status"}}
			for i, shards := range []int{1, 2, 7, 25} {
				cfg.Compression = writer.Compression(i % 3)
				checkJoinedShards(t, pipeline.Solve{}, cfg, shards)
			}
		})
	}
}

var splittableJobs = []pipeline.Job{
	pipeline.Solve{}, pipeline.Count{Limit: 5, List: true}, pipeline.Verify{}, pipeline.Minimize{Seed: 1}, pipeline.Trace{MaxSteps: 3},
	pipeline.Augment{Seed: 2, Copies: 3}, pipeline.Generate{N: 50, Options: generate.Options{Seed: 3}},
}

func TestShardsOfEveryJobJoinToTheWhole(t *testing.T) {
	for _, job := range splittableJobs {
		t.Run(reflect.TypeOf(job).Name(), func(t *testing.T) {
			t.Parallel()
			checkJoinedShards(t, job, pipeline.Config{Inputs: saved(t, mixedLines(200), mixedLines(60))}, 3)
			checkJoinedShards(t, job, pipeline.Config{Inputs: saved(t, "title\n"+mixedLines(9)), Format: writer.JSONL}, 12)
		})
	}
}

func TestWhatCannotBeSharded(t *testing.T) {
	file := saved(t, mixedLines(3))
	for want, c := range map[string]struct {
		job    pipeline.Job
		inputs []pipeline.Input
		shard  pipeline.Shard
	}{
		"whole input":  {pipeline.Dedupe{}, file, pipeline.Shard{Count: 2}},
		"not a pipe":   {pipeline.Solve{}, textInputs(""), pipeline.Shard{Count: 2}},
		"count from 0": {pipeline.Solve{}, file, pipeline.Shard{Number: 2, Count: 2}},
		"the limit":    {pipeline.Solve{}, file, pipeline.Shard{Count: 1 << 30}},
	} {
		if _, err := pipeline.Run(t.Context(), c.job, pipeline.Config{Inputs: c.inputs, Shard: c.shard}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
