package benchmarks

import (
	"io"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/writer"
)

var compressions = []struct {
	name string
	writer.Compression
}{{"plain", writer.Uncompressed}, {"zstd", writer.Zstd}, {"gzip", writer.Gzip}}

func solutionColumn(format writer.Format, compression writer.Compression) writer.Options {
	return writer.Options{Format: format, Compression: compression, Columns: []writer.Column{{Name: "solution"}}}
}

func seal(encoder *writer.Encoder, grids []solver.Grid, spare []byte) []byte {
	for i := range grids {
		encoder.GridRow(&grids[i])
	}
	return encoder.Seal(spare)
}

// writeSolutions times formatting and compressing on one worker.
func writeSolutions(b *testing.B, opts writer.Options) {
	solutions, encoder := solutionsOf(b, corpus().puzzles), writer.NewEncoder(opts)
	var chunk []byte
	var size int64
	perPuzzle(b, corpusSize, func() {
		out := must(writer.New(io.Discard, opts))
		for grids := range slices.Chunk(solutions, batchSize) {
			chunk = seal(encoder, grids, chunk)
			check(b, out.WriteChunk(chunk))
		}
		check(b, out.Close())
		size = out.Size()
	})
	b.ReportMetric(float64(size)/corpusSize, "B/puzzle")
}

func BenchmarkCodecOut(b *testing.B) {
	for _, c := range compressions {
		b.Run("codec="+c.name, func(b *testing.B) { writeSolutions(b, solutionColumn(writer.Text, c.Compression)) })
	}
}

func BenchmarkFormat(b *testing.B) {
	for _, format := range []writer.Format{writer.Text, writer.CSV, writer.JSONL, writer.Parquet} {
		b.Run("format="+format.String(), func(b *testing.B) { writeSolutions(b, solutionColumn(format, writer.Uncompressed)) })
	}
}
