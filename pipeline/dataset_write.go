package pipeline

import (
	"fmt"
	"io"
	"math"
	"path"

	"github.com/gridmill/gridmill/pipeline/internal/hrm"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
	"github.com/gridmill/gridmill/writer"
)

// A partRows is the job that writes a part's puzzles, each with its copies.
// They are the rows that Augment would write for the same puzzles and seed.
type partRows struct {
	Augment
	puzzles []ranked
	fields  []*field
	binary  bool // a row has no line end
}

func (j partRows) plan(*Config) (*plan, error) {
	return &plan{
		name: "dataset", fields: j.fields, binary: j.binary, made: new(int64(len(j.puzzles))),
		rowsPerRecord: j.rowsPerRecord(), start: stateless(j.process),
	}, nil
}

func (j partRows) process(w *worker) error {
	for i := range w.hi {
		c, r := j.puzzles[w.ordinal+int64(i)].candidate, w.rowOf(i)
		c.unpack(r.puzzle, &r.result.Solution)
		if err := solver.Check(*r.puzzle, r.result.Solution); err != nil {
			return fmt.Errorf("internal error on %v: %w", r.puzzle, err)
		}
		if c.tier == 0 {
			c.tier = logic.Grade(r.puzzle, &r.result.Solution)
		}
		r.result.Status, r.tier = solver.Unique, c.tier
		if err := j.emitWithCopies(w, r); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) writePart(name string, puzzles []ranked, copies uint64) (Part, error) {
	part := Part{Puzzles: int64(len(puzzles)), Tiers: map[string]int64{}, Clues: map[int]int64{}}
	write, limit := b.writeTable, uint64(math.MaxInt64)
	if b.Format == "hrm" {
		write, limit = b.writeHRM, hrm.MaxRows
	}
	if copies >= limit/uint64(max(part.Puzzles, 1)) {
		return part, fmt.Errorf("%d puzzles with %d copies each are more than the %d rows that %s can hold", part.Puzzles, copies, limit, b.Format)
	}
	part.Rows = part.Puzzles * int64(copies+1)
	job := partRows{Augment: Augment{Seed: b.Seed, Copies: copies}, puzzles: puzzles}
	if err := write(name, job); err != nil {
		return part, err
	}
	for _, c := range puzzles {
		var puzzle, solution solver.Grid
		c.unpack(&puzzle, &solution)
		part.Tiers[c.tier.String()]++
		part.Clues[puzzle.Clues()]++
	}
	b.stats.Rows += part.Rows
	return part, nil
}

func (b *builder) writeRows(w io.Writer, format writer.Format, job partRows) error {
	cfg := b.cfg.reading()
	cfg.Output, cfg.Format = w, format
	_, err := runPass(b.ctx, job, cfg, b.console)
	return err
}

func (b *builder) writeTable(name string, job partRows) error {
	format, err := writer.ParseFormat(b.Format)
	if err != nil {
		return err
	}
	job.fields = []*field{puzzleField, solutionField, cluesField, tierField}
	return b.writeFile(name+"."+b.Format, func(w io.Writer) error { return b.writeRows(w, format, job) })
}

func (b *builder) writeHRM(name string, job partRows) error {
	tokens := func(grid func(*row) *solver.Grid) func(io.Writer) error {
		job := job
		job.binary = true
		job.fields = []*field{{name: "tokens", write: func(w *worker, r *row) {
			r.scratch = hrm.Tokens(grid(r))
			w.out.Raw(r.scratch[:])
		}}}
		return func(w io.Writer) error { return b.writeRows(w, writer.Text, job) }
	}
	shape := hrm.Shape{Puzzles: len(job.puzzles), RowsEach: int(job.rowsPerRecord())}
	inputs := tokens(func(r *row) *solver.Grid { return r.puzzle })
	labels := tokens(func(r *row) *solver.Grid { return &r.result.Solution })
	for _, file := range shape.Files(inputs, labels) {
		if err := b.writeFile(path.Join(name, file.Name), file.Write); err != nil {
			return err
		}
	}
	if name != "test" {
		return nil
	}
	return b.writeFile(hrm.Identifiers.Name, hrm.Identifiers.Write)
}
