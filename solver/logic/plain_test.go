package logic_test

import (
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// This file states the rules as plainly as it can. It shares nothing with the
// package, and it never looks at the solution.

// position is a puzzle in progress. A filled cell has no candidates.
type position struct {
	grid solver.Grid
	may  [81][10]bool
}

type candidate struct{ cell, digit int }

// houses lists the cells of the rows, then the columns, then the boxes.
var houses = func() (all [27][]int) {
	for cell := range 81 {
		for _, h := range housesOf(cell) {
			all[h] = append(all[h], cell)
		}
	}
	return all
}()

func housesOf(cell int) [3]int {
	row, column := cell/9, cell%9
	return [3]int{row, 9 + column, 18 + row/3*3 + column/3}
}

func newPosition(puzzle solver.Grid) position {
	var p position
	for cell := range 81 {
		for digit := 1; digit <= 9; digit++ {
			p.may[cell][digit] = true
		}
	}
	for cell, digit := range puzzle {
		if digit != 0 {
			p.place(candidate{cell, int(digit)})
		}
	}
	return p
}

func (p *position) place(c candidate) {
	p.grid[c.cell], p.may[c.cell] = uint8(c.digit), [10]bool{}
	for _, h := range housesOf(c.cell) {
		for _, peer := range houses[h] {
			p.may[peer][c.digit] = false
		}
	}
}

func (p *position) full() bool { return !slices.Contains(p.grid[:], 0) }

func (p *position) digitsOf(cell int) []int {
	digits := make([]int, 0, 9)
	for digit, may := range p.may[cell] {
		if may {
			digits = append(digits, digit)
		}
	}
	return digits
}

func (p *position) placesFor(digit, house int) []int {
	cells := make([]int, 0, 9)
	for _, cell := range houses[house] {
		if p.may[cell][digit] {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (p *position) hasNoDigit(cell int) bool { return p.grid[cell] == 0 && p.may[cell] == [10]bool{} }

func (p *position) hasNoPlace(digit, house int) bool {
	return !slices.ContainsFunc(houses[house], func(cell int) bool {
		return p.may[cell][digit] || int(p.grid[cell]) == digit
	})
}

// rule finds every move of one technique: placements for the singles, and
// eliminations for the rest.
type rule struct {
	name, tier string
	moves      func(*position) []candidate
}

var rules = []rule{
	{"naked-single", "naked", (*position).nakedSingles},
	{"hidden-single", "hidden", (*position).hiddenSingles},
	{"pointing", "locked", locked(18, 27)},
	{"claiming", "locked", locked(0, 18)},
	{"naked-pair", "subsets", subsets(2, false)},
	{"hidden-pair", "subsets", subsets(2, true)},
	{"naked-triple", "subsets", subsets(3, false)},
	{"hidden-triple", "subsets", subsets(3, true)},
	{"naked-quad", "subsets", subsets(4, false)},
	{"hidden-quad", "subsets", subsets(4, true)},
	{"x-wing", "fish", fish(2)},
	{"swordfish", "fish", fish(3)},
	{"jellyfish", "fish", fish(4)},
	{"trial", "trial", (*position).refuted},
	{"guess", "deep", nil},
}

func (p *position) nakedSingles() (moves []candidate) {
	for cell := range 81 {
		if digits := p.digitsOf(cell); len(digits) == 1 {
			moves = append(moves, candidate{cell, digits[0]})
		}
	}
	return moves
}

func (p *position) hiddenSingles() (moves []candidate) {
	for house := range houses {
		for digit := 1; digit <= 9; digit++ {
			if cells := p.placesFor(digit, house); len(cells) == 1 {
				moves = append(moves, candidate{cells[0], digit})
			}
		}
	}
	return moves
}

func allIn(house int, cells []int) bool {
	return !slices.ContainsFunc(cells, func(cell int) bool { return !slices.Contains(houses[house], cell) })
}

func locked(from, to int) func(*position) []candidate {
	return func(p *position) (moves []candidate) {
		for house := from; house < to; house++ {
			for digit := 1; digit <= 9; digit++ {
				cells := p.placesFor(digit, house)
				if len(cells) == 0 {
					continue
				}
				for _, other := range housesOf(cells[0]) {
					for _, cell := range p.placesFor(digit, other) {
						if allIn(other, cells) && !slices.Contains(cells, cell) {
							moves = append(moves, candidate{cell, digit})
						}
					}
				}
			}
		}
		return moves
	}
}

// crowdedOut reads a 9x9 table of candidates. Wherever size of its rows use only
// size columns, it returns what the other rows have in those columns.
func (p *position) crowdedOut(size int, at func(i, j int) candidate) (moves []candidate) {
	var table [9]uint
	var live uint
	for k := range 81 {
		if c := at(k/9, k%9); p.may[c.cell][c.digit] {
			table[k/9] |= 1 << (k % 9)
			live |= 1 << (k / 9)
		}
	}
	for chosen := live; chosen != 0; chosen = (chosen - 1) & live {
		if bits.OnesCount(chosen) != size {
			continue
		}
		var used uint
		for i, row := range table {
			used |= row * (chosen >> i & 1)
		}
		for k := 0; k < 81 && bits.OnesCount(used) == size; k++ {
			if i, j := k/9, k%9; chosen>>i&1 == 0 && (table[i]&used)>>j&1 != 0 {
				moves = append(moves, at(i, j))
			}
		}
	}
	return moves
}

func subsets(size int, hidden bool) func(*position) []candidate {
	return func(p *position) (moves []candidate) {
		for _, cells := range houses {
			moves = append(moves, p.crowdedOut(size, func(i, j int) candidate {
				if hidden {
					i, j = j, i
				}
				return candidate{cells[i], j + 1}
			})...)
		}
		return moves
	}
}

func fish(size int) func(*position) []candidate {
	return func(p *position) (moves []candidate) {
		for digit := 1; digit <= 9; digit++ {
			moves = append(moves, p.crowdedOut(size, func(i, j int) candidate { return candidate{i*9 + j, digit} })...)
			moves = append(moves, p.crowdedOut(size, func(i, j int) candidate { return candidate{j*9 + i, digit} })...)
		}
		return moves
	}
}

// refuted returns the first candidate from which singles reach a contradiction.
func (p *position) refuted() []candidate {
	for cell := range 81 {
		for _, digit := range p.digitsOf(cell) {
			trial := *p
			trial.place(candidate{cell, digit})
			trial.exhaust([]rule{{"", "naked", (*position).nakedSingles}, {"", "hidden", (*position).hiddenSingles}})
			for k := range 27 * 9 {
				if trial.hasNoDigit(k%81) || trial.hasNoPlace(k%9+1, k/9) {
					return []candidate{{cell, digit}}
				}
			}
		}
	}
	return nil
}

// exhaust applies rules until none has a move.
func (p *position) exhaust(with []rule) {
	for i := 0; i < len(with); i++ {
		r := with[i]
		for _, move := range r.moves(p) {
			if p.may[move.cell][move.digit] && (r.tier == "naked" || r.tier == "hidden") {
				p.place(move)
			}
			p.may[move.cell][move.digit] = false
			i = -1
		}
	}
}

func plainTier(puzzle solver.Grid) string {
	const trialRule = 13
	p := newPosition(puzzle)
	for i, r := range rules[:trialRule] {
		if p.exhaust(rules[:i+1]); p.full() {
			return r.tier
		}
	}
	p = newPosition(puzzle)
	if p.exhaust([]rule{rules[0], rules[1], rules[trialRule]}); p.full() {
		return "trial"
	}
	return "deep"
}
