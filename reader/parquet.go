package reader

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
)

const parquetMagic = "PAR1"

func isParquet(magic string) bool {
	// Text could start with the same letters, but not go on with a control character.
	rest, ok := strings.CutPrefix(magic, parquetMagic)
	return ok && (rest == "" || rest[0] < ' ' && rest[0] != '\t' && rest[0] != '\n' && rest[0] != '\r')
}

// parquetSource decodes rows a few at a time. A block holds the text of their
// values, and leaves reading the grids to the workers.
type parquetSource struct {
	roles
	opts        Options
	names, kept []string

	file   *parquet.File
	size   int64    // as stored
	spool  *os.File // a copy, if the input allows no random access
	fields []parquetField
	wanted []int // the fields that are decoded

	row    int64 // the next one, from 0
	rows   parquet.RowReadSeekCloser
	left   int64 // in the open row group
	buffer []parquet.Row
	ready  []parquet.Row // decoded, but in no block yet
}

func openParquet(in *input, opts Options) (_ source, err error) {
	p := &parquetSource{opts: opts, buffer: make([]parquet.Row, 64)}
	file := in.file
	if file == nil || in.codec != nil {
		if file, err = p.spoolFrom(in.content); err != nil {
			p.close()
			return nil, err
		}
	} else {
		in.raw.count.Store(file.Size())
	}
	p.size = in.raw.count.Load()
	if err := p.open(file); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// spoolFrom copies the file to disk, since Parquet has its table of contents last.
func (p *parquetSource) spoolFrom(r io.Reader) (_ *io.SectionReader, err error) {
	if p.spool, err = os.CreateTemp("", "gridmill-*.parquet"); err != nil {
		return nil, fmt.Errorf("piped or compressed Parquet needs a temporary file: %w", err)
	}
	// With no name it cannot outlive the process. Windows refuses, and close tries again.
	_ = os.Remove(p.spool.Name())
	size, err := io.Copy(p.spool, r)
	return io.NewSectionReader(p.spool, 0, size), err
}

func (p *parquetSource) open(file *io.SectionReader) (err error) {
	defer recoverDamage(&err)
	end := make([]byte, len(parquetMagic))
	if _, err := file.ReadAt(end, file.Size()-int64(len(end))); err != nil || string(end) != parquetMagic {
		return errors.New("the Parquet data is cut short: it has no footer")
	}
	p.file, err = parquet.OpenFile(file, file.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return parquetDamage(err)
	}
	var rows int64
	for _, group := range p.file.RowGroups() {
		rows += max(group.NumRows(), 0)
	}
	if rows != p.file.NumRows() {
		return parquetDamage(errors.New("its counts of rows disagree"))
	}
	p.fields = parquetFields(p.file.Schema())
	if err := p.settleColumns(); err != nil {
		return err
	}
	p.wanted = slices.DeleteFunc(p.wanted, func(i int) bool {
		if i == p.answer {
			return !p.opts.Answers
		}
		return i != p.puzzle && !p.opts.Keep
	})
	p.seek(0)
	return nil
}

func (p *parquetSource) settleColumns() (err error) {
	columns := make([]*column, len(p.fields))
	for i, f := range p.fields {
		columns[i], p.wanted = &column{name: f.name, number: i + 1}, append(p.wanted, i)
	}
	var b Block
	if err := p.fill(&b, sampleSize); err != nil {
		return err
	}
	var values [][]byte
	for k, cell := range b.cells {
		text, _ := b.cellGrid(cell, new([]byte))
		if columns[k%len(columns)].see(int(cell.record), text); couldBeAnyGrid(text) {
			values = append(values, text)
		}
	}
	if err := refuseOtherSize(values); err != nil {
		return err
	}
	if p.row == 0 && len(columns) > 0 && !slices.ContainsFunc(columns, func(c *column) bool { return namesPuzzle(c.name) }) {
		columns[0].attempts, columns[0].open = 1, 1 // with no rows, any will do
	}
	if p.roles, err = assignRoles(columns, int(p.row), p.opts); err != nil {
		return err
	}
	p.names, p.kept = p.keptNames(columns)
	return nil
}

func (p *parquetSource) columns() []string { return p.kept }

func (p *parquetSource) next(b *Block) (err error) {
	defer recoverDamage(&err)
	b.position = Position{Offset: p.row, Line: p.row + 1}
	const rowSize = gridCells + 1
	if err := p.fill(b, int(min(max(p.row/16, minBlockSize/rowSize), maxBlockSize/rowSize, int64(b.maxRecords)))); err != nil {
		return err
	}
	if len(b.cells) == 0 {
		return io.EOF
	}
	b.inputOffset = int64(float64(p.size) * (float64(p.row) / float64(p.file.NumRows())))
	return nil
}

// fill appends up to most rows to b.
func (p *parquetSource) fill(b *Block, most int) (err error) {
	const maxCells = 8 * maxBlockRecords
	for record := 0; record < most && p.row < p.file.NumRows() && len(b.text) < 2*maxBlockSize && len(b.cells) < maxCells; record++ {
		if len(p.ready) == 0 {
			if err := p.decode(); err != nil {
				return parquetDamage(err)
			}
		}
		row, rowStart := p.ready[0], len(b.text)
		for _, i := range p.wanted {
			f, start := &p.fields[i], len(b.text)
			n := 0
			for n < len(row) && row[n].Column() < f.firstLeaf+f.leaves {
				n++
			}
			isJSON := false
			if b.text, isJSON, err = f.appendText(b.text, row[:n]); err != nil {
				return parquetDamage(err)
			}
			if len(b.text)-rowStart > maxRecordSize {
				return &lineError{p.row + 1, errRecordTooLong}
			}
			b.cells = append(b.cells, field{record: int32(record), start: int32(start), end: int32(len(b.text)), json: isJSON})
			row = row[n:]
		}
		p.ready, p.row = p.ready[1:], p.row+1
	}
	return nil
}

func (p *parquetSource) decode() error {
	if p.left == 0 {
		if err := p.openGroup(); err != nil {
			return err
		}
	}
	n, err := p.rows.ReadRows(p.buffer[:min(int64(len(p.buffer)), p.left)])
	p.ready, p.left = p.buffer[:n], p.left-int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	} else if n == 0 {
		return errors.New("a row group has too few rows")
	}
	return nil
}

// openGroup starts to read at p.row, in the row group that holds it.
func (p *parquetSource) openGroup() error {
	p.seek(p.row)
	skip := p.row
	for _, group := range p.file.RowGroups() {
		if skip >= group.NumRows() {
			skip -= max(group.NumRows(), 0)
			continue
		}
		var chunks []parquet.ColumnChunk
		for _, i := range p.wanted {
			chunks = append(chunks, group.ColumnChunks()[p.fields[i].firstLeaf:][:p.fields[i].leaves]...)
		}
		if p.rows, p.left = parquet.NewColumnChunkRowReader(chunks), group.NumRows()-skip; skip > 0 {
			return p.rows.SeekToRow(skip)
		}
		return nil
	}
	return errBadPosition
}

func (p *parquetSource) seek(row int64) {
	if p.rows != nil {
		p.rows.Close()
	}
	p.row, p.rows, p.left, p.ready = row, nil, 0, nil
}

func (p *parquetSource) resume(at Position) error {
	if at.Offset < 0 || at.Offset > p.file.NumRows() {
		return errBadPosition
	}
	p.seek(at.Offset)
	return nil
}

func (p *parquetSource) close() {
	if p.seek(0); p.spool != nil {
		p.spool.Close()
		_ = os.Remove(p.spool.Name())
	}
}

func (p *parquetSource) parse(b *Block, into *Batch) error {
	puzzle, answer := slices.Index(p.wanted, p.puzzle), slices.Index(p.wanted, p.answer)
	line := b.position.Line
	for row := range slices.Chunk(b.cells, len(p.wanted)) {
		if text, cause := b.cellGrid(row[puzzle], &into.scratch.text); cause != "" {
			into.addFault(line, cause)
		} else {
			into.addValue(line, text)
		}
		if line++; answer >= 0 {
			text, cause := b.cellGrid(row[answer], &into.scratch.text)
			p.storeBoardAnswer(into, text, cause, b.text[row[0].start:row[len(row)-1].end])
		}
		for k, cell := range row {
			if p.opts.Keep && k != puzzle && k != answer {
				into.keep(p.names[p.wanted[k]], b.text[cell.start:cell.end], cell.json)
			}
		}
	}
	return nil
}

// cellGrid returns a Parquet value as the text of a grid. A list is read as in JSON.
func (b *Block) cellGrid(cell field, buf *[]byte) (text []byte, cause string) {
	if text = b.text[cell.start:cell.end]; cell.json {
		text, cause, _ = gridText(text, buf)
	}
	return bytes.TrimSpace(text), cause
}

func parquetDamage(err error) error {
	// The text alone, so that a page that ends early cannot pass for io.EOF.
	return errors.New("the Parquet data is damaged: " + err.Error())
}

// recoverDamage makes an error of the panic with which the library meets some
// impossible lengths and types.
func recoverDamage(err *error) {
	if r := recover(); r != nil {
		*err = parquetDamage(fmt.Errorf("%v", r))
	}
}
