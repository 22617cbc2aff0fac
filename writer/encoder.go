package writer

import (
	"cmp"
	"encoding/binary"
	"strconv"

	"github.com/gridmill/gridmill/solver"
)

// An Encoder gathers rows: one call for each column, then EndRow. It is not
// safe for concurrent use.
type Encoder struct {
	format   Format
	blank    byte
	leads    []string // what comes before each column's value
	compress compressor

	buf       []byte
	column    int
	gridBytes int
}

// NewEncoder returns an empty Encoder.
func NewEncoder(opts Options) *Encoder {
	e := &Encoder{format: opts.Format, blank: cmp.Or(opts.Blank, '.'), compress: newCompressor(opts.Compression)}
	for i, column := range opts.Columns {
		e.leads = append(e.leads, string(appendLead(nil, e.format, i, column.Name)))
	}
	return e
}

func appendLead(dst []byte, format Format, column int, name string) []byte {
	switch {
	case format == JSONL:
		dst = append(dst, "{,"[min(column, 1)])
		return append(appendJSONString(dst, []byte(name)), ':')
	case format == Parquet || column == 0:
		return dst
	case format == CSV:
		return append(dst, ',')
	}
	return append(dst, ' ')
}

// next starts a value. Past the last column, Extra has done that.
func (e *Encoder) next() {
	if e.column < len(e.leads) && e.leads[e.column] != "" {
		e.buf = append(e.buf, e.leads[e.column]...)
	}
	e.column++
}

// Extra names one more value for this row, after those of the columns. It
// reports false if the format has no room for one.
func (e *Encoder) Extra(name string) bool {
	if e.format == CSV || e.format == Parquet {
		return false
	}
	e.buf = appendLead(e.buf, e.format, e.column, name)
	return true
}

// Null writes an empty value.
func (e *Encoder) Null() {
	e.next()
	switch e.format {
	case Text:
		e.buf = append(e.buf, '-')
	case CSV:
		if len(e.leads) == 1 { // readers would skip an empty line
			e.buf = append(e.buf, `""`...)
		}
	case JSONL:
		e.buf = append(e.buf, "null"...)
	case Parquet:
		e.buf = append(e.buf, nullMark)
	}
}

// Int writes a number.
func (e *Encoder) Int(n int64) {
	e.next()
	if e.format == Parquet {
		e.buf = binary.AppendVarint(append(e.buf, valueMark), n)
	} else {
		e.buf = strconv.AppendInt(e.buf, n, 10)
	}
}

// Bool writes true or false.
func (e *Encoder) Bool(b bool) {
	switch {
	case e.format != Parquet:
		e.next()
		e.buf = strconv.AppendBool(e.buf, b)
	case b:
		e.Int(1)
	default:
		e.Int(0)
	}
}

// Word writes a string of the program's own, which needs no escaping.
func (e *Encoder) Word(word string) {
	e.openString(len(word))
	e.buf = append(e.buf, word...)
	e.closeString()
}

// Grid writes 81 cells.
func (e *Encoder) Grid(g *solver.Grid) {
	e.openString(len(g))
	e.buf = g.Append(e.buf, e.blank)
	e.gridBytes += len(g)
	e.closeString()
}

// GridRow writes a whole row of one column, a grid. It saves the hottest loop a few calls.
func (e *Encoder) GridRow(g *solver.Grid) {
	if e.format != Text {
		e.Grid(g)
		e.EndRow()
		return
	}
	e.buf = append(g.Append(e.buf, e.blank), '\n')
	e.gridBytes += len(g)
}

// Pencilmarks writes 729 characters.
func (e *Encoder) Pencilmarks(p *solver.Pencilmarks) {
	e.openString(9 * len(p))
	e.buf = p.Append(e.buf, e.blank)
	e.closeString()
}

func (e *Encoder) openString(size int) {
	e.next()
	switch e.format {
	case JSONL:
		e.buf = append(e.buf, '"')
	case Parquet:
		e.buf = binary.AppendVarint(append(e.buf, valueMark), int64(size))
	}
}

func (e *Encoder) closeString() {
	if e.format == JSONL {
		e.buf = append(e.buf, '"')
	}
}

// Text writes a user's text, so that it stays text wherever it is opened.
func (e *Encoder) Text(text []byte) {
	switch {
	case e.format == JSONL:
		e.next()
		e.buf = appendJSONString(e.buf, text)
	case e.format == Parquet:
		text = validUTF8(text)
		e.openString(len(text))
		e.buf = append(e.buf, text...)
	case len(text) == 0:
		e.Null()
	case e.format == CSV:
		e.next()
		e.buf = appendCSVField(e.buf, text)
	default:
		e.next()
		e.buf = appendTextField(e.buf, text, e.column >= len(e.leads))
	}
}

// JSON writes a compact JSON value: as it is in JSON Lines, and as text elsewhere.
func (e *Encoder) JSON(value []byte) {
	switch {
	case string(value) == "null":
		e.Null()
	case e.format == JSONL:
		e.next()
		e.buf = append(e.buf, validUTF8(value)...)
	default:
		e.Text(value)
	}
}

// Raw adds bytes as they are, for output that is not rows of columns. It must
// not be used with Parquet.
func (e *Encoder) Raw(p []byte) { e.buf = append(e.buf, p...) }

// EndRow ends the row.
func (e *Encoder) EndRow() {
	e.column = 0
	switch e.format {
	case Text, CSV:
		e.buf = append(e.buf, '\n')
	case JSONL:
		e.buf = append(e.buf, "}\n"...)
	}
}

// Len returns the number of bytes gathered since the last Seal.
func (e *Encoder) Len() int { return len(e.buf) }

// Seal returns all that was gathered as a chunk for a [Writer], and empties the
// Encoder. It takes over the memory of spare, an old chunk or nil.
func (e *Encoder) Seal(spare []byte) []byte {
	chunk, mostlyGrids := e.buf, e.gridBytes*10 > len(e.buf)*8
	if e.compress == nil {
		e.buf = spare[:0]
	} else {
		chunk, e.buf = e.compress(spare[:0], e.buf, mostlyGrids), e.buf[:0]
	}
	e.gridBytes = 0
	return chunk
}
