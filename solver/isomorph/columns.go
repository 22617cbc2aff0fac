package isomorph

// ties says which neighbours in a draft may still trade places, because the rows
// so far do not tell them apart. It has two bits for the columns of each stack
// and then two for the stacks: the lower ties the first to the second, and the
// higher the second to the third.
type ties uint8

const allTied ties = 0xFF

// stackTies is the group that orders the stacks.
const stackTies = 3

func (t ties) group(n int) ties { return t >> (2 * n) & 3 }

// after returns the ties that outlast a row: those between blanks.
func (t ties) after(key rowKey) ties {
	if t == 0 {
		return 0
	}
	// Blanks sort first, so a pair is blank if its second member is.
	var blank ties
	for i, second := range &secondOfTie {
		if key&second == 0 {
			blank |= 1 << i
		}
	}
	return t & blank
}

// among returns the ties between neighbours that are equal in a row, and not blank.
func (t ties) among(key rowKey) ties {
	if t == 0 {
		return 0
	}
	var equal ties
	for i, second := range &secondOfTie {
		first := key >> 4
		if i >= 2*stackTies {
			first = key >> 12
		}
		if (key^first)&second == 0 {
			equal |= 1 << i
		}
	}
	return t & equal &^ t.after(key)
}

// secondOfTie selects from a key the later member of each tie.
var secondOfTie = [8]rowKey{0x0F0_000_000, 0x00F_000_000, 0x0F0_000, 0x00F_000, 0x0F0, 0x00F, 0xFFF_000, 0xFFF}

// packedColumns is a draft's columns, laid out like a rowKey.
type packedColumns uint64

func (p packedColumns) unpack() [9]uint8 {
	return [9]uint8{
		uint8(p >> 32 & 15), uint8(p >> 28 & 15), uint8(p >> 24 & 15),
		uint8(p >> 20 & 15), uint8(p >> 16 & 15), uint8(p >> 12 & 15),
		uint8(p >> 8 & 15), uint8(p >> 4 & 15), uint8(p & 15),
	}
}

// sort returns the smallest key that the ties allow a line, and columns that give it.
func (t ties) sort(cells *[16]uint8, columns *[9]uint8, labels *labelling) (rowKey, packedColumns) {
	// A label rides above its column, so that sorting moves both.
	cell := func(place int) uint32 {
		column := columns[place] & 15
		return uint32(labels[cells[column]&15])<<12 | uint32(column)
	}
	a, b, c := t.sortThree(cell(0), cell(1), cell(2))
	left := a<<8 | b<<4 | c
	a, b, c = (t >> 2).sortThree(cell(3), cell(4), cell(5))
	middle := a<<8 | b<<4 | c
	a, b, c = (t >> 4).sortThree(cell(6), cell(7), cell(8))
	a, b, c = (t >> 6).sortThree(left, middle, a<<8|b<<4|c)
	return rowKey(a>>12)<<24 | rowKey(b>>12)<<12 | rowKey(c>>12),
		packedColumns(a&0xFFF)<<24 | packedColumns(b&0xFFF)<<12 | packedColumns(c&0xFFF)
}

// sortThree sorts as far as the lowest group allows. Blanks sort first, so the
// second and third are tied only if all three are.
func (t ties) sortThree(a, b, c uint32) (_, _, _ uint32) {
	if t&1 != 0 {
		a, b = min(a, b), max(a, b)
		if t&2 != 0 {
			return min(a, c), max(a, min(b, c)), max(b, c)
		}
	}
	return a, b, c
}

// ordersOfGroup lists the orders that each value of a group allows.
var ordersOfGroup = [4][][3]uint8{{{0, 1, 2}}, {{0, 1, 2}, {1, 0, 2}}, {{0, 1, 2}, {0, 2, 1}}, ordersOfThree[:]}

// eachOrder visits every order of columns that the ties allow.
func (t ties) eachOrder(columns [9]uint8, visit func([9]uint8)) {
	for _, stacks := range ordersOfGroup[t.group(stackTies)] {
		x, y, z := columns[stacks[0]*3:], columns[stacks[1]*3:], columns[stacks[2]*3:]
		for _, i := range ordersOfGroup[t.group(0)] {
			for _, j := range ordersOfGroup[t.group(1)] {
				for _, k := range ordersOfGroup[t.group(2)] {
					visit([9]uint8{x[i[0]], x[i[1]], x[i[2]], y[j[0]], y[j[1]], y[j[2]], z[k[0]], z[k[1]], z[k[2]]})
				}
			}
		}
	}
}
