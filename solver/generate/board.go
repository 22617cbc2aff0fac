package generate

import "github.com/gridmill/gridmill/solver"

// A board is a puzzle that is losing its clues. It keeps enough tallies to
// settle the easy removals without a search.
type board struct {
	solution solver.Grid
	marks    solver.Pencilmarks
	clues    int
	// By row, column and box: the digits that are not given, and the places that are blank.
	missing [3][9]uint16
	blank   [3][9]uint16
	// By digit: the rows, columns and boxes where it is not given.
	lacking [9][3]uint16
	// By digit: its column in each row of the solution, and its row in each column.
	columnIn, rowIn [10][9]uint8
}

const anyDigit = 1<<9 - 1

// A place gives a cell's row, column and box, and its position in each.
type place struct{ unit, position [3]uint8 }

var places = func() (places [81]place) {
	for cell := range uint8(81) {
		row, column := cell/9, cell%9
		places[cell] = place{[3]uint8{row, column, row/3*3 + column/3}, [3]uint8{column, row, row%3*3 + column%3}}
	}
	return places
}()

// fill starts from a solution with every cell given.
func (b *board) fill(solution *solver.Grid) {
	*b = board{solution: *solution, clues: len(solution)}
	for row := range uint8(9) {
		for column := range uint8(9) {
			digit := solution[row*9+column]
			b.marks[row*9+column] = 1 << ((digit - 1) & 15)
			b.columnIn[digit][row], b.rowIn[digit][column] = column, row
		}
	}
}

func (b *board) given(cell uint8) bool { return b.marks[cell] != anyDigit }

func (b *board) puzzle() solver.Grid {
	puzzle := b.solution
	for cell, marks := range &b.marks {
		puzzle[cell] &= uint8((marks+1)>>9) - 1 // all ones unless blank
	}
	return puzzle
}

func (b *board) remove(cell uint8) {
	b.marks[cell] = anyDigit
	b.clues--
	b.toggle(cell)
}

func (b *board) restore(cell uint8) {
	b.marks[cell] = b.digitBit(cell)
	b.clues++
	b.toggle(cell)
}

func (b *board) digitBit(cell uint8) uint16 { return 1 << ((b.solution[cell] - 1) & 15) }

func (b *board) toggle(cell uint8) {
	at, bit, lacking := &places[cell], b.digitBit(cell), &b.lacking[b.solution[cell]-1]
	for kind := range 3 {
		unit := at.unit[kind] & 15
		b.missing[kind][unit] ^= bit
		b.blank[kind][unit] ^= 1 << (at.position[kind] & 15)
		lacking[kind] ^= 1 << unit
	}
}

// triads widens each of three bits to three.
var triads = [8]uint16{0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777}

// single reports whether a blank cell is a naked or a hidden single.
func (b *board) single(cell uint8) bool {
	at, lacking := &places[cell], &b.lacking[b.solution[cell]-1]
	row, column, box := at.unit[0], at.unit[1], at.unit[2]
	band, stack := (row-row%3)&7, box%3

	digits := b.missing[0][row] & b.missing[1][column] & b.missing[2][box]
	inRow := b.blank[0][row] & lacking[1] & triads[lacking[2]>>band&7]
	inColumn := b.blank[1][column] & lacking[0] & (lacking[2] >> stack & 0o111 * 7)
	inBox := b.blank[2][box] & triads[lacking[0]>>band&7] & (lacking[1] >> (stack * 3) & 7 * 0o111)
	return min(digits&(digits-1), inRow&(inRow-1), inColumn&(inColumn-1), inBox&(inBox-1)) == 0
}

// neighbours gives the other two lines of a line's band or stack.
var neighbours = [9][2]uint8{{1, 2}, {0, 2}, {0, 1}, {4, 5}, {3, 5}, {3, 4}, {7, 8}, {6, 8}, {6, 7}}

// swappable reports whether a blank cell is a corner of a blank rectangle in two
// boxes whose two digits could trade places, which makes a second solution.
func (b *board) swappable(cell uint8) bool {
	row, column, digit := places[cell].unit[0], places[cell].unit[1], b.solution[cell]
	// The opposite corner (r, c) holds the same digit as cell.
	corners := func(r, c uint8) bool {
		differ := b.solution[r*9+column] ^ b.solution[row*9+c]
		anyGiven := b.marks[r*9+column]&b.marks[row*9+c]&b.marks[r*9+c] ^ anyDigit
		return uint16(differ)|anyGiven == 0
	}
	rows, columns := neighbours[row], neighbours[column]
	return corners(rows[0], b.columnIn[digit][rows[0]]) || corners(rows[1], b.columnIn[digit][rows[1]]) ||
		corners(b.rowIn[digit][columns[0]], columns[0]) || corners(b.rowIn[digit][columns[1]], columns[1])
}
