package writer

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// A chunk for Parquet is its values one after another. Each is nullMark, or
// valueMark and a varint: the number, or the length of the string that follows.
const (
	nullMark  = 0
	valueMark = 1
)

const (
	// Rows go to the library in equal steps, so that pages do not depend on chunks.
	rowsPerStep = 64
	// A row group is held in memory. It ends at this many bytes of values.
	rowGroupBytes = 16 << 20
)

type parquetWriter struct {
	file    *parquet.GenericWriter[any]
	columns []Column
	rows    []parquet.Row // waiting for a full step
	strings []byte        // what those rows point into
	grouped int
}

func newParquetWriter(w io.Writer, columns []Column) *parquetWriter {
	root := orderedGroup{Group: parquet.Group{}}
	for _, column := range columns {
		leaf := map[Kind]parquet.Node{String: parquet.String(), Int: parquet.Int(64), Bool: parquet.Leaf(parquet.BooleanType)}[column.Kind]
		node := parquet.Optional(parquet.Encoded(leaf, &parquet.Plain))
		root.Group[column.Name] = node
		root.fields = append(root.fields, parquet.Group{column.Name: node}.Fields()...)
	}
	file := parquet.NewGenericWriter[any](w, parquet.NewSchema("gridmill", root), parquet.Compression(&parquet.Zstd))
	return &parquetWriter{file: file, columns: columns}
}

// An orderedGroup keeps its columns in order, where a Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func (p *parquetWriter) writeChunk(chunk []byte) error {
	for len(chunk) > 0 {
		p.rows = slices.Grow(p.rows, 1)[:len(p.rows)+1]
		row := p.rows[len(p.rows)-1][:0]
		before := len(chunk)
		for i, column := range p.columns {
			var value parquet.Value
			defined := int(chunk[0])
			if chunk = chunk[1:]; defined == valueMark {
				value, chunk = p.takeValue(chunk, column.Kind)
			}
			row = append(row, value.Level(0, defined, i))
		}
		p.rows[len(p.rows)-1] = row
		p.grouped += before - len(chunk)
		if len(p.rows) == rowsPerStep {
			if err := p.step(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *parquetWriter) takeValue(chunk []byte, kind Kind) (value parquet.Value, rest []byte) {
	n, size := binary.Varint(chunk)
	rest = chunk[size:]
	switch kind {
	case Int:
		return parquet.Int64Value(n), rest
	case Bool:
		return parquet.BooleanValue(n != 0), rest
	}
	at := len(p.strings)
	p.strings = append(p.strings, rest[:n]...)
	return parquet.ByteArrayValue(p.strings[at:]), rest[n:]
}

func (p *parquetWriter) step() error {
	_, err := p.file.WriteRows(p.rows)
	p.rows, p.strings = p.rows[:0], p.strings[:0]
	if err != nil || p.grouped < rowGroupBytes {
		return err
	}
	p.grouped = 0
	return p.file.Flush()
}

func (p *parquetWriter) close() error {
	if err := p.step(); err != nil {
		return err
	}
	return p.file.Close()
}
