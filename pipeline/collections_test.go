package pipeline_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/solver"
)

// collection returns a public collection's text. They are not part of the project.
func collection(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("GRIDMILL_COLLECTIONS")
	if folder == "" {
		t.Skip("GRIDMILL_COLLECTIONS names no folder of public collections")
	}
	file, err := os.Open(filepath.Join(folder, name+".zst"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoder, _ := zstd.NewReader(file)
	defer decoder.Close()
	text, err := io.ReadAll(decoder)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPublishedAnswers(t *testing.T) {
	column := func(text, separator string, n int) (values string) {
		for line := range strings.Lines(text) {
			values += strings.Split(strings.TrimSpace(line), separator)[n] + "\n"
		}
		return values
	}
	for _, c := range []struct {
		job         pipeline.Job
		name, field string
		want        string
	}{
		{pipeline.Solve{}, "17-clue-contest.txt", "solution", collection(t, "17-clue-contest-solutions.txt")},
		{pipeline.Solve{}, "hardest-1106-solved.csv", "solution", column(collection(t, "hardest-1106-solved.csv"), ",", 1)},
		{pipeline.Solve{}, "serg.txt", "status", strings.Repeat("multiple\n", 10_000)},
		{pipeline.Count{}, "counted.txt", "count", column(collection(t, "counted.txt"), ":", 1)},
	} {
		for _, kernel := range solver.Kernels() {
			got, _ := outputOf(t, c.job, pipeline.Config{Inputs: textInputs(collection(t, c.name)), Kernel: kernel, Fields: []string{c.field}})
			if strings.TrimSpace(got) != strings.TrimSpace(c.want) {
				t.Errorf("%s on %v: other answers than the published ones", c.name, kernel)
			}
		}
	}
}
