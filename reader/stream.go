// Package reader turns files of puzzles, as people really have them, into
// batches of grids. Compression, text encoding and layout are told by content.
//
// The work is split so that little of it is serial: a [Stream] only cuts the
// input into blocks of whole records, and any goroutine may then parse a [Block]
// into a [Batch].
package reader

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// Options says what to read from a file. The zero value reads the puzzles alone.
type Options struct {
	// Column and AnswerColumn say where the puzzle and its stored answer are,
	// by name or by number from 1. Empty leaves it to the file.
	Column, AnswerColumn string
	// Answers fills [Batch.Answers].
	Answers bool
	// Keep fills [Batch.Kept].
	Keep bool
	// Prompt hands over the whole records at hand instead of waiting for a full
	// block, so where blocks are cut depends on timing. It has no effect on a
	// regular file or on compressed input.
	Prompt bool
	// Workers is how many zstd frames may be decoded at once.
	Workers int
	// BlockRecords, from 1 to 4096, is the most records in a block, for callers
	// that do much for each. Any other value means 4096.
	BlockRecords int
}

func (o *Options) blockRecords() int {
	if o.BlockRecords < 1 {
		return maxBlockRecords
	}
	return min(o.BlockRecords, maxBlockRecords)
}

// Position is where a block starts. It survives a round trip through JSON, and
// means something only to a stream over the same file with the same options.
type Position struct {
	// Offset counts bytes of decompressed text, or rows in Parquet.
	Offset int64 `json:"offset"`
	// Line is the number of the line at Offset, from 1.
	Line int64 `json:"line"`
	// State is what the layout remembers from the blocks before.
	State int `json:"state,omitempty"`
	// Frame is the place in the file of a zstd frame that starts at or before
	// the block, and FrameOffset is the Offset of that frame's first byte.
	Frame       int64 `json:"frame,omitempty"`
	FrameOffset int64 `json:"frame_offset,omitempty"`
}

// A source fills blocks from text or from Parquet.
type source interface {
	parser
	next(b *Block) error
	resume(p Position) error
	close()
}

// A parser is immutable, as many goroutines parse its blocks at once.
type parser interface {
	columns() []string
	parse(b *Block, into *Batch) error
}

// Stream cuts one file into blocks. Its methods must not be called concurrently.
type Stream struct {
	name   string
	opts   Options
	input  *input
	source source
	err    error
}

// NewStream reads the head of r to learn its compression and layout. Errors,
// here and later, start with name. The stream never closes r.
func NewStream(name string, r io.Reader, opts Options) (*Stream, error) {
	in, err := openInput(r, opts.Workers)
	if err != nil {
		return nil, inFile(name, err)
	}
	s := &Stream{name: name, opts: opts, input: in}
	if isParquet(in.magic) {
		s.source, err = openParquet(in, opts)
	} else {
		s.source, err = openText(in, opts)
	}
	if err != nil {
		in.close()
		return nil, inFile(name, err)
	}
	return s, nil
}

// Columns returns the names of the kept columns that the head of the file
// shows, in order. They are unique and not empty. It is nil without [Options.Keep].
func (s *Stream) Columns() []string {
	if !s.opts.Keep {
		return nil
	}
	return slices.Clone(s.source.columns())
}

// Next cuts the next block into b, reusing its memory. It returns [io.EOF] at
// the clean end of the input. A block may hold no record.
func (s *Stream) Next(b *Block) error {
	if s.err != nil {
		return s.err
	}
	b.reset(s)
	if err := s.source.next(b); errors.Is(err, io.EOF) {
		s.err = io.EOF
	} else if err != nil {
		s.err = inFile(s.name, err)
	}
	return s.err
}

// Resume continues at a block that an earlier pass over the same file saw. Call
// it before the first Next. It seeks where the file allows that, and otherwise
// reads up to the place.
func (s *Stream) Resume(p Position) error {
	if err := s.source.resume(p); err != nil {
		s.err = inFile(s.name, err)
	}
	return s.err
}

// BytesRead returns how far into the file, as stored, the stream has read.
// After [io.EOF] that is the file's size.
func (s *Stream) BytesRead() int64 { return s.input.raw.count.Load() }

// Close releases decoders and temporary files. Blocks already cut stay valid.
func (s *Stream) Close() error {
	if !errors.Is(s.err, errClosed) {
		s.err = inFile(s.name, errClosed)
		s.source.close()
		s.input.close()
	}
	return nil
}

var (
	errClosed      = errors.New("the stream is closed")
	errBadPosition = errors.New("the position to resume at is not in this file")
)

// lineError is a fatal fault with a known place.
type lineError struct {
	line int64
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

func inFile(name string, err error) error {
	if _, placed := errors.AsType[*lineError](err); placed {
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
