package reader

import (
	"errors"

	"github.com/gridmill/gridmill/solver"
)

// Block is a run of whole records, not yet parsed. The zero value is ready for
// [Stream.Next].
type Block struct {
	name        string
	parser      parser
	position    Position
	inputOffset int64
	maxRecords  int
	endState    int // the next block's Position.State

	text  []byte
	items []item  // for layouts whose records only a serial scan can find
	cells []field // Parquet values, row by row, with their bytes in text

	// What cutting met and parsing will not.
	skipped  int
	warnings []Fault
}

// item is a record's place in a block's text.
type item struct {
	start, end int
	line       int64
	cause      string      // why it is malformed, if that is known already
	grid       solver.Grid // if it has neither a place nor a cause
}

func (b *Block) reset(s *Stream) {
	*b = Block{
		name: s.name, parser: s.source, maxRecords: s.opts.blockRecords(),
		text: b.text[:0], items: b.items[:0], cells: b.cells[:0], warnings: b.warnings[:0],
	}
}

// Position returns where the block starts, for [Stream.Resume].
func (b *Block) Position() Position { return b.position }

// InputOffset returns about how many bytes of the file, as stored, lie before
// the block's end.
func (b *Block) InputOffset() int64 { return b.inputOffset }

// Parse replaces the contents of into with the block's records. It may run
// beside [Stream.Next] and the parsing of other blocks. A malformed record is
// no error: an error means that the file cannot be read on.
func (b *Block) Parse(into *Batch) error {
	into.reset()
	if b.parser == nil {
		return errors.New("reader: Parse of a block that Next has not filled")
	}
	into.Skipped = b.skipped
	into.Warnings = append(into.Warnings, b.warnings...)
	if err := b.parser.parse(b, into); err != nil {
		return inFile(b.name, err)
	}
	if len(into.Answers) > 0 {
		into.answer()
	}
	return nil
}
