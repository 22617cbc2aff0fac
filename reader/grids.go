package reader

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// grids is the layout with nine rows to a record.
//
// The danger is a grid that has lost a row and takes one from its neighbour,
// which shifts every grid after it. Titles and gaps are the evidence against
// that. Nine rows are a grid if their gaps are regular, or if a boundary follows
// them. Otherwise the rows up to the likeliest boundary are one malformed record.
// Rows that are left over, with no boundary between them and the grid before,
// prove that some earlier grid was misread, and that is fatal.
//
// The state between blocks is 0 after a sure boundary, and otherwise 1 more than
// the gap between the last grid's bands. It is negative if that grid had rules
// between all of its rows, so that a rule is no boundary.
type grids struct {
	oneLine *lines // for a puzzle on one line among the grids
}

func detectGrids(head []byte, final bool, opts Options) (finding, error) {
	if _, err := assignRoles([]*column{{number: 1, attempts: 1, open: 1}}, 1, opts); err != nil {
		return finding{}, err
	}
	g := grids{plainLines(nil, Options{})}
	if final && len(head) < minBlockSize {
		// A lone short grid has no boundary to show that it was meant as one.
		b := Block{maxRecords: maxBlockRecords}
		if _, err := g.cut(&b, head, true); err == nil && b.skipped == 0 && len(b.items) == 1 {
			if s := (rowScanner{block: &b, text: head}); !s.peek(8).hasCells() {
				return finding{}, &lineError{b.items[0].line, errors.New("no puzzle found: " + b.items[0].cause)}
			}
		}
	}
	return finding{layout: g}, nil
}

func (grids) columns() []string { return nil }

func (g grids) parse(b *Block, into *Batch) error {
	for i := range b.items {
		switch it := &b.items[i]; {
		case it.cause != "":
			into.addFault(it.line, it.cause)
		case it.end > 0:
			g.oneLine.parseLine(trim(b.text[it.start:it.end]), it.line, into)
		default:
			into.addGrid(it.line, &it.grid)
		}
	}
	return nil
}

func (grids) cut(b *Block, text []byte, final bool) (done int, err error) {
	s := rowScanner{block: b, text: wholeLines(text, final), line: b.position.Line}
	for len(b.items) < b.maxRecords {
		first := *s.peek(0)
		if first.kind == endOfText {
			if final || first.gap == 0 || first.gap == maxGap {
				if done = first.end; first.gap > 0 {
					b.endState = 0
				}
			}
			break
		}
		rows, regular := 1, false
		isTitle := first.kind == titleRow || first.kind == badRow && s.headsGrid()
		if first.hasCells() && !isTitle {
			rows, regular = s.measure()
			isTitle = rows == 1 && first.kind == badRow && (b.endState == 0 || first.gap > 0)
		}
		if !final && s.ahead[len(s.ahead)-1].kind == endOfText {
			break
		}
		loose, lastLoose := 0, gridRow{}
		if isTitle {
			var sure bool
			if loose, lastLoose, sure = s.looseRows(); !sure && !final {
				break
			}
		}
		state := b.endState
		b.endState = 0
		switch {
		case loose >= minLooseRows:
			b.items = append(b.items, item{line: first.line, cause: fmt.Sprintf(
				"the rows from %s on are not nine cells each; %s", quote(trim(text[first.start:first.end])), blankHint)})
			s.ahead[0] = lastLoose
		case isTitle:
			b.skipped++
		case first.kind == puzzleLine:
			b.items = append(b.items, item{start: first.start, end: first.end, line: first.line})
		case regular:
			b.items = append(b.items, s.grid())
			b.endState = 1 + min(max(s.ahead[3].gap, s.ahead[6].gap), maxGap-2)
			if s.ahead[1].gap+s.ahead[2].gap > 0 && s.ahead[7].gap+s.ahead[8].gap > 0 {
				b.endState = -b.endState
			}
		case state > 0 && (first.gap == 0 || first.gap == state-1 && rows%3 == 0), first.gap < -state:
			return 0, &lineError{first.line, fmt.Errorf(
				"%s left over, and no title or gap shows which grid before is too short or too long", plural(rows, "row"))}
		default:
			b.items = append(b.items, item{line: first.line, cause: fmt.Sprintf("a grid of %s", plural(rows, "row"))})
		}
		done = s.take(rows)
	}
	// Looking ahead may have met comments that belong to the next block.
	end := b.position.Line + countLines(text[:done])
	b.warnings = slices.DeleteFunc(b.warnings, func(w Fault) bool { return w.Line >= end && done < len(text) })
	return done, nil
}

// headsGrid reports whether exactly nine good rows follow the first line, which
// is then a title such as a date.
func (s *rowScanner) headsGrid() bool {
	for i := 1; i <= 9; i++ {
		if row := s.peek(i); row.kind != goodRow || row.spaced && i%3 != 1 {
			return false
		}
	}
	return s.peek(10).kind != goodRow || s.peek(10).gap > 0
}

// measure returns how many rows make the next record, and whether they are a grid.
func (s *rowScanner) measure() (rows int, isGrid bool) {
	widest, regular, broken := 0, true, false
	for rows = 1; rows < 9 && s.peek(rows).hasCells(); rows++ {
		row := s.peek(rows)
		if widest == 0 && row.gap > 0 || widest > 0 && row.gap > s.ahead[widest].gap {
			widest = rows
		}
		if rows%3 == 0 {
			regular = regular && row.gap == s.ahead[3].gap
		} else {
			regular, broken = regular && row.gap == s.ahead[1].gap, broken || row.spaced
		}
	}
	if rows == 9 && !broken {
		if regular || !s.peek(9).hasCells() || s.peek(9).gap >= s.ahead[widest].gap {
			return 9, true
		}
	}
	if banded := s.measureBands(); banded > 0 {
		return banded, false
	}
	if widest == 0 || rows < 9 && !s.ahead[widest].spaced {
		return rows, false
	}
	return widest, false
}

// measureBands returns the rows of up to three bands that equal gaps separate,
// if there are two at least. Each may have a row too many, or some too few. They
// go together, lest the last band join the next grid.
func (s *rowScanner) measureBands() (rows int) {
	bands, gap := 0, 0
	for ; bands < 3 && s.peek(rows).hasCells(); bands++ {
		if bands == 1 {
			gap = s.peek(rows).gap
		}
		size := 1
		for size <= 4 && s.peek(rows+size).hasCells() && s.peek(rows+size).gap == 0 {
			size++
		}
		if size > 4 || bands == 2 && s.peek(rows).gap != gap {
			break
		}
		rows += size
	}
	if bands < 2 || rows < bands+2 {
		return 0
	}
	return rows
}

// grid returns the record of the nine rows ahead.
func (s *rowScanner) grid() item {
	it := item{line: s.ahead[0].line}
	var cells [gridCells]byte
	for i, row := range s.ahead[:9] {
		if row.kind != goodRow {
			text := trim(s.text[row.start:row.end])
			it.cause = fmt.Sprintf("row %d of the grid, %s, is not nine cells", i+1, quote(bytes.Join(bytes.Fields(text), []byte(" "))))
			return it
		}
		copy(cells[9*i:], row.cells[:])
	}
	it.grid.SetText(&cells)
	return it
}
