package benchmarks

import (
	"bytes"
	"context"
	"io"
	"sync"
	"testing"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/writer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (b builtIn) whole(tb testing.TB) *set { return must(b.load(tb.Context(), b.size)) }

func solutionsOf(tb testing.TB, puzzles []solver.Grid) (solutions []solver.Grid) {
	results := make([]solver.Result, len(puzzles))
	check(tb, must(solver.New(solver.Options{})).SolveBatch(tb.Context(), puzzles, results))
	for _, result := range results {
		solutions = append(solutions, result.Solution)
	}
	return solutions
}

// corpusSize is enough for many blocks. No puzzle repeats, which would flatter a codec.
const corpusSize = 1 << 16

var corpus = sync.OnceValue(func() *set {
	large := minimalSet
	large.size = corpusSize
	return must(large.load(context.Background(), corpusSize))
})

func inputOf(data []byte) []pipeline.Input {
	return []pipeline.Input{{Name: "corpus", Reader: bytes.NewReader(data)}}
}

// corpusAs returns the corpus as gridmill writes it.
func corpusAs(tb testing.TB, format writer.Format, compression writer.Compression, fields ...string) []byte {
	var out bytes.Buffer
	must(pipeline.Run(tb.Context(), pipeline.Solve{}, pipeline.Config{
		Inputs: inputOf(corpus().lines()), Output: &out, Format: format, Compression: compression, Fields: fields,
	}))
	return out.Bytes()
}

// compressed returns the corpus as one stream, the way other programs write it.
func compressed[W io.WriteCloser](tb testing.TB, newWriter func(io.Writer) W) []byte {
	var out bytes.Buffer
	w := newWriter(&out)
	must(w.Write(corpus().lines()))
	check(tb, w.Close())
	return out.Bytes()
}

// perPuzzle times work that handles so many puzzles.
func perPuzzle(b *testing.B, puzzles int, work func()) {
	b.ReportAllocs()
	for b.Loop() {
		work()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*puzzles), "ns/puzzle")
}
