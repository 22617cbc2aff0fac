package pipeline

import (
	"github.com/gridmill/gridmill/pipeline/internal/digests"
	"github.com/gridmill/gridmill/writer"
)

// Overlap writes each record that is isomorphic to one in the reference. It adds
// the field match_line, the line of the first such.
type Overlap struct {
	Reference Input
	// BySolution also matches unique puzzles with isomorphic solutions.
	BySolution bool
}

var matchLineField = &field{name: "match_line", kind: writer.Int, write: func(w *worker, r *row) { w.out.Int(r.matchLine) }}

func (j Overlap) plan(*Config) (*plan, error) {
	known := &reference{name: "overlap", bySolution: j.BySolution}
	return &plan{
		name: "overlap", fields: []*field{lineField, matchLineField, puzzleField}, extraFields: []*field{matchLineField},
		wholeInput: true, start: stateless(known.emitMatches),
		prepare: func(r *run) error {
			stats, err := runPass(r.ctx, known, r.cfg.reading(j.Reference), r.console)
			r.stats.ReferenceMalformed = stats.Malformed
			if err == nil && stats.Records == 0 {
				r.console.say(printable(j.Reference.Name) + ": there are no puzzles in it, so nothing can overlap")
			}
			return err
		},
	}, nil
}

// reading returns the configuration of a pass that writes nothing.
func (c Config) reading(inputs ...Input) Config {
	c.Inputs, c.Output, c.Fields, c.slice = inputs, nil, nil, nil
	c.Format, c.Compression = writer.Text, writer.Uncompressed
	return c
}

// A reference is a set of puzzles to look others up in, and the job that fills it.
type reference struct {
	name       string
	bySolution bool
	set        digests.Set
	lines      digests.List[int64] // by number in the set
}

func (k *reference) plan(*Config) (*plan, error) {
	return &plan{name: k.name, start: stateless(func(w *worker) error {
		return w.rememberNew(&k.set, k.bySolution, func(i int) { k.lines.Append(w.batch.Lines[i]) })
	})}, nil
}

func (k *reference) emitMatches(w *worker) error {
	err := w.digestAll(k.bySolution)
	for i := w.lo; i < w.hi && err == nil; i++ {
		if number, found := k.set.Find(w.digests[i]); found && !w.malformed(i) {
			r := w.rowOf(i)
			r.matchLine = *k.lines.At(number)
			w.task.tally.matches++
			err = w.emit(r)
		}
	}
	return err
}
