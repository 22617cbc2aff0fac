package reader

import (
	"bytes"
	"slices"
)

// tableHead is the head of a file as one separator splits it.
type tableHead struct {
	separator byte
	header    []string
	named     bool // the header has a name for the puzzle
	start     int  // of the first row of data
	rows      [][]string
	fitting   int // rows whose grids are cells of their own
	intact    int // cells that are grids
	truncated bool
}

// detectTable reports whether the file is a table: one whose header names a
// puzzle, or most of whose grids are cells of their own.
func detectTable(top *top, final bool, opts Options) (found finding, isTable bool, err error) {
	var best tableHead
	for _, separator := range []byte("\t;,") { // a tie goes against the comma, which may be a decimal one
		h := splitHead(top, separator, final)
		if h.truncated && len(h.rows) == 0 && len(top.text)-top.start < maxRecordSize {
			return finding{}, true, nil
		}
		if h.score() > best.score() {
			best = h
		}
	}
	if best.score() == 0 {
		return finding{}, false, nil
	}
	skipped, count, _ := titlesOf(top.text[:best.start])
	t, err := best.table(skipped, opts)
	if err != nil {
		return finding{}, true, err
	}
	return finding{t, best.start, count}, true, nil
}

func (h *tableHead) score() int {
	score := h.fitting + h.intact
	switch {
	case h.named && slices.ContainsFunc(h.rows, func(row []string) bool { return len(row) > 1 }):
		return score + maxRecordSize
	case 2*h.fitting > min(len(h.rows), sampleSize):
		return score
	}
	return 0
}

func splitHead(top *top, separator byte, final bool) tableHead {
	h := tableHead{separator: separator, start: -1}
	var s scratch
	for at := 0; at < len(top.text) && len(h.rows) < sampleSize; {
		length, _ := rowLengthIn(top.text[at:], separator, final)
		if length == 0 && at >= top.start {
			h.truncated = true
			break
		} else if length == 0 {
			_, rest := cutLine(top.text[at:])
			length = len(top.text) - len(rest) - at
		}
		row, start := trimRow(bytes.TrimRight(top.text[at:at+length], "\r\n")), at
		at += length
		cells := s.splitRow(row, separator)
		if isIgnored(row) || isEmptyRow(cells) {
			continue
		}
		values := make([]string, len(cells))
		for i := range cells {
			values[i] = string(cellAt(cells, i))
		}
		switch {
		case at > top.start:
			if h.start < 0 {
				h.start = start
			}
			h.addRow(values)
		case len(values) > 1 && slices.ContainsFunc(values, namesPuzzle):
			// Rows below this one are data, whatever they hold.
			h.header, h.named, h.start = values, true, at
		case !h.named && !bytes.HasPrefix(row, []byte("sep=")):
			h.header = values
		}
	}
	if !h.named && len(h.rows) > 0 && !h.fitsHeader() {
		h.header = nil
	}
	return h
}

func (h *tableHead) addRow(values []string) {
	h.rows = append(h.rows, values)
	var slots []slot
	attempts, embedded := false, false
	for _, value := range values {
		switch readValue([]byte(value), &slots).shape {
		case absent:
			continue
		case damaged:
			embedded = embedded || holdsPuzzle([]byte(value))
		default:
			h.intact++
		}
		attempts = true
	}
	if attempts && !embedded && len(values) > 1 {
		h.fitting++
	}
}

// fitsHeader tells a header of unfamiliar names from a title or a count.
func (h *tableHead) fitsHeader() bool {
	words := 0
	for _, name := range h.header {
		if count([]byte(name), letterClass) > 0 || len(name) > 0 && name[0] >= 0x80 {
			words++
		}
	}
	excess := len(h.header) - h.width()
	return len(h.header) > 1 && -1 <= excess && excess <= 1 && words > 0 && words >= len(h.header)/2 &&
		(h.header[1] != "" || len(h.header) > 2)
}

// width returns the commonest number of cells in a row.
func (h *tableHead) width() (width int) {
	votes := map[int]int{}
	for _, row := range h.rows {
		n := len(row)
		if votes[n]++; votes[n] > votes[width] || votes[n] == votes[width] && n == len(h.header) {
			width = n
		}
	}
	return width
}

func (h *tableHead) table(skipped titles, opts Options) (*table, error) {
	t := &table{opts: opts, separator: h.separator, width: h.width(), titles: skipped}
	columns := make([]*column, max(t.width, len(h.header)))
	used := len(h.header) // a separator at the end of each row makes no column
	for used > 0 && h.header[used-1] == "" {
		used--
	}
	for i := range columns {
		columns[i] = &column{number: i + 1}
		for record, row := range h.rows {
			if i < len(row) && row[i] != "" {
				columns[i].see(record, []byte(row[i]))
				used = max(used, i+1)
			}
		}
	}
	// R writes no name above its row names.
	header := h.header
	if at := slices.IndexFunc(header, namesPuzzle); at >= 0 && used == len(header)+1 &&
		columns[at].attempts == 0 && columns[at+1].open > 0 {
		header = append([]string{""}, header...)
	}
	columns = columns[:used]
	for i, name := range header[:min(len(header), used)] {
		columns[i].name = name
	}

	var err error
	if t.roles, err = assignRoles(columns, len(h.rows), opts); err != nil {
		return nil, err
	}
	t.names, t.kept = t.keptNames(columns)
	t.openColumns = len(where(columns, func(c *column) bool { return 2*c.open > len(h.rows) }))
	t.header = columns[t.puzzle].name
	if header == nil && opts.Column == "" && len(where(columns, func(c *column) bool { return c.attempts > 0 })) == 1 {
		t.loose = plainLines(skipped, opts)
	}
	return t, nil
}
