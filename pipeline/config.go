// Package pipeline runs a job over a stream of puzzles on every core, in bounded
// memory, and writes the results in input order.
//
// One goroutine cuts the input into blocks. A pool of workers parses, solves,
// formats and compresses them, and one goroutine writes what they made.
package pipeline

import (
	"io"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/writer"
)

// An Input is a stream of puzzles, in any layout and compression that package reader knows.
type Input struct {
	// Name stands in messages and in the file field.
	Name string
	// Reader is the stream. If it is nil, Name is a file to open.
	Reader io.Reader

	tap io.Writer // sees every byte that is read
}

// Config is what all jobs share. The zero value of each field is its default.
type Config struct {
	Inputs []Input
	// Column and AnswerColumn, each a name or a number from 1, settle which
	// columns hold the puzzle and its stored answer.
	Column, AnswerColumn string

	// Output takes the rows. If it is nil, they are dropped.
	Output      io.Writer
	Format      writer.Format
	Compression writer.Compression
	// Fields are the names of the fields to write, in place of the job's own.
	Fields []string
	// Keep also writes the input's other columns.
	Keep bool
	// Blank stands for an empty cell: '.', the default, or '0'.
	Blank byte

	// Workers is the size of the pool, GOMAXPROCS by default. It never changes the output.
	Workers int
	Kernel  solver.Kernel

	// Messages takes a line for each of the first 20 records with a fault, and warnings.
	Messages io.Writer
	// Progress draws a bar on Messages, which should be a terminal.
	Progress bool

	// Shard limits the run to one part of the job. A [WorkFolder] does all the parts.
	Shard Shard

	slice *slice // where the shard lies
}

// A Job is what to do with the puzzles: [Solve], [Count], [Verify], [Generate],
// [Minimize], [Trace], [Dedupe], [Overlap] or [Augment].
type Job interface {
	plan(cfg *Config) (*plan, error)
}

// A plan is a job, settled for one run.
type plan struct {
	name string
	// options are the job's own settings under their flags' names, for a work folder to compare.
	options map[string]any
	// The fields without Config.Fields: for text, and for the other formats.
	textFields, fields []*field
	extraFields        []*field // that only this job offers
	ownKeys            []string // that the job writes beside the fields
	binary             bool     // the fields write raw bytes, and rows have no end
	selects            bool     // its default fields imply Config.Keep

	answers     bool // read the stored answers
	pencilmarks bool // accept them
	reportsOwn  bool // the job speaks for malformed records itself
	wholeInput  bool // a record's result depends on those before it, so there are no slices
	search      solver.Options
	// rowsPerRecord, if a job writes much more than it reads, makes blocks smaller.
	rowsPerRecord int64
	// made replaces the inputs with so many items that the job makes itself.
	made *int64

	report io.Writer // takes worker.report, in order
	// prepare runs once before the inputs are read.
	prepare func(r *run) error
	// start returns one worker's routine, which is called once for each task.
	start func(w *worker) (func() error, error)
}

// stateless is the start of a job that keeps nothing between tasks.
func stateless(process func(*worker) error) func(*worker) (func() error, error) {
	return func(w *worker) (func() error, error) {
		return func() error { return process(w) }, nil
	}
}
