package isomorph

// In a solution, every line in every column order reads 123456789, so the first
// row decides nothing. The search starts from the second row instead, whose label
// for a cell is the place of the column that holds the same digit in the first.
//
// The three digits that open the second row lie in the other two stacks of the
// first, so two of them share a stack, and the best second row starts with 45.
// Once its first three columns are chosen, the rest follow: each column takes
// the earliest free place when its digit first comes up.

// openFull fills the first two levels for a full, valid grid.
func (s *search) openFull() {
	s.levels[0].best = noKey - 1 // nine fresh digits
	s.levels[1].best = noKey
	for top := range uint8(18) {
		var columnOf [16]uint8
		for column, digit := range s.lines[top][:9] {
			columnOf[digit&15] = uint8(column)
		}
		band := top - top%3
		for _, second := range [...]uint8{band + (top+1)%3, band + (top+2)%3} {
			var above [16]uint8
			for column, digit := range s.lines[second][:9] {
				above[column] = columnOf[digit&15]
			}
			var openings [32][3]uint8
			for _, opening := range openings[:listOpenings(&openings, &above)] {
				if key, columns := secondRow(opening, &above, s.levels[1].best); key <= s.levels[1].best {
					d := draft{labels: unlabelled, columns: columns, left: allRows << (top / 9 * 9) &^ (1 << top)}
					d.label(&s.lines[top])
					s.keep(1, key, &d, second, columns)
				}
			}
		}
	}
}

// stackOf gives the first column of a column's stack.
var stackOf = [16]uint8{0, 0, 0, 3, 3, 3, 6, 6, 6}

// listOpenings finds the choices of three columns that start a second row with
// 45, and returns their number. The digit in column c of the second row is in
// column above[c] of the first.
func listOpenings(openings *[32][3]uint8, above *[16]uint8) (n int) {
	for stack := uint8(0); stack < 9; stack += 3 {
		for _, order := range &[...][3]uint8{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}} {
			a, b, c := stack+order[0], stack+order[1], stack+order[2]
			openings[n&31], openings[(n+1)&31] = [3]uint8{a, b, c}, [3]uint8{b, a, c}
			if stackOf[above[a&15]&15] == stackOf[above[b&15]&15] {
				n += 2
			}
		}
	}
	return n
}

// secondRow completes an opening. It may return noKey for a row that is above limit.
func secondRow(opening [3]uint8, above *[16]uint8, limit rowKey) (rowKey, [9]uint8) {
	c0, c1, c2 := opening[0]&15, opening[1]&15, opening[2]&15
	c3, c4 := above[c0]&15, above[c1]&15
	c5 := (3*stackOf[c3] + 3 - c3 - c4) & 15
	columns := [16]uint8{c0, c1, c2, c3, c4, c5}
	var labels [16]uint8
	labels[c0], labels[c1], labels[c2], labels[c3], labels[c4], labels[c5] = 1, 2, 3, 4, 5, 6
	key, placed := rowKey(0x45), uint8(6)
	for place := 2; place < 9; place++ {
		column := above[columns[place]&15] & 15
		// Without a branch, which would be taken at random.
		isFree := (labels[column] - 1) >> 7
		columns[placed&15] = column
		placed += isFree
		labels[column] |= placed & -isFree
		key = key<<4 | rowKey(labels[column])
		if place == 4 && key > limit>>16 {
			return noKey, [9]uint8{}
		}
	}
	return key, [9]uint8(columns[:9])
}
