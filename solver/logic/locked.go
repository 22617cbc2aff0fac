package logic

// A triad is the three cells that a box shares with a row or a column. Within a
// band, a digit takes one triad in each row and one in each box. So it can stay
// in a triad only if the other two rows can hold it in the other two boxes, and
// that one test is pointing and claiming together. Stacks work the same way.

// lockedCandidates applies pointing and claiming once to every digit, and
// reports whether that removed a candidate.
func (b *board) lockedCandidates() bool {
	var removed cellSet
	for d, s := range &b.places {
		keep := cellSet{viableRowTriads(s.lo), viableRowTriads(s.hi)}.and(viableColumnTriads(s))
		removed = removed.or(s.without(keep))
		b.places[d] = s.and(keep)
	}
	return !removed.empty()
}

func viableRowTriads(bands uint64) uint64 {
	const firstBoxes, topRows = loRows, loBands * boxStart
	triads := (bands | bands>>1 | bands>>2) & (loRows * boxStart)
	nextBox := rotate(triads, 3, firstBoxes)
	lastBox := rotate(nextBox, 3, firstBoxes)
	// Both ways to give the other two boxes to the other two rows.
	a, b := rotate(nextBox, rowBits, topRows), rotate(lastBox, rowBits, topRows)
	return (a&rotate(b, rowBits, topRows) | b&rotate(a, rowBits, topRows)) * 0b111
}

func viableColumnTriads(s cellSet) cellSet {
	// With a band folded into each row, the bands take the place of the rows above.
	const firstColumns = bandRows * boxStart
	lo := s.lo | s.lo>>rowBits | s.lo>>(2*rowBits)
	hi := s.hi | s.hi>>rowBits | s.hi>>(2*rowBits)
	triads := lo&oneRow | lo>>bandBits&oneRow<<rowBits | hi&oneRow<<(2*rowBits)
	nextColumn := rotate(triads, 1, firstColumns)
	lastColumn := rotate(nextColumn, 1, firstColumns)
	a, b := rotate(nextColumn, rowBits, oneRow), rotate(lastColumn, rowBits, oneRow)
	viable := a&rotate(b, rowBits, oneRow) | b&rotate(a, rowBits, oneRow)
	return cellSet{
		(viable&oneRow | viable>>rowBits&oneRow<<bandBits) * bandRows,
		(viable >> (2 * rowBits)) * bandRows,
	}
}

// rotate cycles groups of three bits that lie step apart. firsts marks the
// lowest bit of each group.
func rotate(x uint64, step uint, firsts uint64) uint64 {
	return x>>step&(firsts|firsts<<step) | x&firsts<<(2*step)
}
