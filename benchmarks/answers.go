package benchmarks

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/solver"
)

// A gridScanner finds the full grids in any text: runs of exactly 81 digits with no 0.
type gridScanner struct {
	text  *bufio.Reader
	grid  solver.Grid
	found bool // grid is the next one; false at the end of the text
	line  int  // of grid, from 0
	lines int  // that are not empty, so far
	last  byte
	err   error
}

func (g *gridScanner) advance() {
	run, blank := 0, false
	for g.found = false; !g.found && g.err == nil; {
		var c byte
		if c, g.err = g.text.ReadByte(); g.err != nil {
			c = '\n'
		}
		g.line = g.lines
		if c == '\n' && g.last != '\n' {
			g.lines++
		}
		g.last = c
		if digit := c - '0'; digit <= 9 {
			g.grid[min(run, len(g.grid)-1)] = digit
			run, blank = run+1, blank || digit == 0
		} else {
			g.found = run == len(g.grid) && !blank
			run, blank = 0, false
		}
	}
}

// checkOutput checks that a program's output has the set's solutions in order.
//
// A solver that counts often prints no solution where there are several. That is
// allowed if there is a line for each puzzle, and such puzzles are unchecked.
func (s *set) checkOutput(output io.Reader) (unchecked int, err error) {
	next := gridScanner{text: bufio.NewReaderSize(output, 1<<16), last: '\n'}
	next.advance()
	var previous solver.Grid
	lent := false // previous went to a puzzle that may have printed nothing
	for i := range s.puzzles {
		puzzle, status := &s.puzzles[i], s.statuses[i]
		if next.found && next.grid == *puzzle {
			// A puzzle with no blank may come twice on a line: as an echo, and solved.
			line := next.line
			if next.advance(); next.found && next.grid == *puzzle && next.line == line {
				next.advance()
			}
			continue
		}
		switch fault := solver.Check(*puzzle, next.grid); {
		case next.found && fault == nil:
			previous, lent = next.grid, status == solver.Multiple
			next.advance()
		case status == solver.Unsolvable:
		case status == solver.Multiple:
			unchecked++
		case lent && solver.Check(*puzzle, previous) == nil:
			lent = false
			unchecked++
		case next.found:
			return 0, fmt.Errorf("puzzle %d: %w", i+1, fault)
		case errors.Is(next.err, io.EOF):
			return 0, fmt.Errorf("the output ends with no solution to puzzle %d of %d", i+1, len(s.puzzles))
		}
	}
	switch {
	case next.found:
		return 0, fmt.Errorf("the output has a grid that solves no puzzle in its place: %s", next.grid)
	case !errors.Is(next.err, io.EOF):
		return 0, next.err
	case next.lines == 0 || unchecked > 0 && next.lines < len(s.puzzles)-s.Unsolvable:
		return 0, fmt.Errorf("the output has %d lines for %d puzzles", next.lines, len(s.puzzles))
	}
	return unchecked, nil
}
