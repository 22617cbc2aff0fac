package reader

import "bytes"

// A separated grid is a chain of equally wide groups of cells: 81 of one, 27 of
// three, nine rows or three bands. The chain must be even, with the same gap at
// every place of one kind, so that an id or a rating beside 80 cells is not
// taken for the one that is missing.

// chain is a run of groups of one width with only punctuation between them.
type chain struct {
	line   []byte
	width  int
	starts []int
}

// appendSeparated appends the slots that line[from:] holds as chains.
func appendSeparated(dst []slot, line []byte, from int) []slot {
	const content = cellClass | letterClass
	var room [2*gridCells + 2]int
	c := chain{line: line, starts: room[:0]}
	for i := seek(line, from, content); i < len(line); {
		end := pass(line, i, content)
		isGroup := pass(line, i, cellClass) == end
		if !isGroup || end-i != c.width {
			dst = c.appendSlots(dst)
			c.width, c.starts = end-i, c.starts[:0]
		}
		if isGroup {
			c.starts = append(c.starts, i)
		}
		i = seek(line, end, content)
	}
	return c.appendSlots(dst)
}

func (c *chain) appendSlots(dst []slot) []slot {
	n := len(c.starts)
	if n*c.width < attemptCells || 27%c.width != 0 {
		return dst
	}
	groups, done := gridCells/c.width, 0
	appendRest := func(end int) {
		if (end-done)*c.width >= attemptCells {
			if s := c.slot(done, end); count(c.line[s.start:s.end], digitClass) > 0 {
				dst = append(dst, s)
			}
		}
	}
	for first := 0; first+groups <= n; first++ {
		// Twice the length is a puzzle and its answer, whatever lies between them.
		pair := n == 2*groups && first%groups == 0
		if !c.isEven(first, groups, pair) {
			continue
		}
		appendRest(first)
		s := c.slot(first, first+groups)
		var cells [gridCells]byte
		for k, start := range c.starts[first : first+groups] {
			copy(cells[k*c.width:], c.line[start:start+c.width])
		}
		s.grid.SetText(&cells)
		s.shape = whole
		dst, done = append(dst, s), first+groups
		first = done - 1
	}
	appendRest(n)
	return dst
}

func (c *chain) slot(first, end int) slot {
	return slot{start: c.starts[first], end: c.starts[end-1] + c.width, shape: damaged}
}

// gap returns the text between a group and the one before it.
func (c *chain) gap(group int) []byte { return c.line[c.starts[group-1]+c.width : c.starts[group]] }

// isEven reports whether the groups from first on are evenly separated and,
// unless they may touch their neighbours, set off from those by another gap.
func (c *chain) isEven(first, groups int, mayTouch bool) bool {
	for period := 1; period < groups; period *= 3 {
		inner := c.gap(first + period)
		for _, edge := range [2]int{first, first + groups} {
			if !mayTouch && edge > 0 && edge < len(c.starts) && bytes.Equal(c.gap(edge), inner) {
				return false
			}
		}
		for k := 2 * period; k < groups; k += period {
			if k%(3*period) != 0 && !bytes.Equal(c.gap(first+k), inner) {
				return false
			}
		}
	}
	return true
}
