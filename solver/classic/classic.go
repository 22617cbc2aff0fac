// Package classic is the textbook Sudoku backtracker, written to be read. It is
// the baseline in benchmarks, and an independent check on the lane solver.
package classic

import (
	"cmp"
	"context"

	"github.com/gridmill/gridmill/solver"
)

// Search takes the first empty cell, tries 1 to 9 in it, and goes on. It counts
// every placement as a guess, and ignores opts.Kernel.
//
// If watch is not nil, it sees each digit placed in a cell (0 to 80) and each
// one taken back, and can end the search, as GaveUp, by returning false.
func Search(ctx context.Context, puzzle solver.Grid, opts solver.Options, watch func(cell int, digit uint8, placed bool) bool) (solver.Result, error) {
	s := search{ctx: ctx, limit: cmp.Or(opts.Limit, 2), maxGuesses: opts.MaxGuesses, watch: watch}
	for cell, digit := range puzzle {
		if digit == 0 {
			continue
		}
		if digit > 9 || !s.allows(cell, digit) {
			return solver.Result{Status: solver.Unsolvable}, nil
		}
		s.place(cell, digit)
	}
	exhausted := s.fill(0)
	switch count := s.result.Count; {
	case s.err != nil:
		return solver.Result{}, s.err
	case !exhausted && count < s.limit:
		s.result.Status = solver.GaveUp
	case count == 0:
		s.result.Status = solver.Unsolvable
	case count > 1:
		s.result.Status = solver.Multiple
	case s.limit == 1:
		s.result.Status = solver.Solved
	default:
		s.result.Status = solver.Unique
	}
	return s.result, nil
}

// A digitSet has bit d set if it holds digit d.
type digitSet uint16

type search struct {
	grid                 solver.Grid
	rows, columns, boxes [9]digitSet

	ctx               context.Context
	limit, maxGuesses uint64
	watch             func(cell int, digit uint8, placed bool) bool
	result            solver.Result
	err               error
}

// fill tries every way to complete the grid from cell on. It returns false to end the search.
func (s *search) fill(cell int) bool {
	for cell < len(s.grid) && s.grid[cell] != 0 {
		cell++
	}
	if cell == len(s.grid) {
		if s.result.Count == 0 {
			s.result.Solution = s.grid
		}
		s.result.Count++
		return s.result.Count < s.limit
	}
	for digit := uint8(1); digit <= 9; digit++ {
		if !s.allows(cell, digit) {
			continue
		}
		if !s.spendGuess() {
			return false
		}
		s.place(cell, digit)
		if !s.tell(cell, digit, true) || !s.fill(cell+1) {
			return false
		}
		s.undo(cell, digit)
		if !s.tell(cell, digit, false) {
			return false
		}
	}
	return true
}

func units(cell int) (row, column, box int) {
	row, column = cell/9, cell%9
	return row, column, row/3*3 + column/3
}

func (s *search) allows(cell int, digit uint8) bool {
	row, column, box := units(cell)
	return (s.rows[row]|s.columns[column]|s.boxes[box])&(1<<digit) == 0
}

func (s *search) place(cell int, digit uint8) {
	row, column, box := units(cell)
	s.grid[cell] = digit
	s.rows[row] |= 1 << digit
	s.columns[column] |= 1 << digit
	s.boxes[box] |= 1 << digit
}

func (s *search) undo(cell int, digit uint8) {
	row, column, box := units(cell)
	s.grid[cell] = 0
	s.rows[row] &^= 1 << digit
	s.columns[column] &^= 1 << digit
	s.boxes[box] &^= 1 << digit
}

const guessesPerPoll = 1 << 14

// spendGuess reports whether the bound on guesses and the context allow one more.
func (s *search) spendGuess() bool {
	if s.maxGuesses != 0 && s.result.Guesses == s.maxGuesses {
		return false
	}
	if s.result.Guesses%guessesPerPoll == 0 {
		s.err = s.ctx.Err()
	}
	s.result.Guesses++
	return s.err == nil
}

func (s *search) tell(cell int, digit uint8, placed bool) bool {
	return s.watch == nil || s.watch(cell, digit, placed)
}
