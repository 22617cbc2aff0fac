package logic

import "math/bits"

// lockedStep makes an elimination by pointing or claiming, if there is one.
func (t *tracer) lockedStep() bool {
	ahead := t.board
	return ahead.lockedCandidates() &&
		(t.confinedStep(Pointing, firstBox, units, &ahead) || t.confinedStep(Claiming, 0, firstBox, &ahead))
}

// confinedStep looks in a range of units for a digit whose places all lie in a second
// unit. Only the digits that have lost a place in ahead can have one that matters.
func (t *tracer) confinedStep(technique Technique, from, to int, ahead *board) bool {
	for d, s := range &t.board.places {
		if s == ahead.places[d] {
			continue
		}
		for unit := from; unit < to; unit++ {
			places := s.and(t.board.open).and(unitCells[unit])
			if places.empty() {
				continue
			}
			for _, second := range unitsOf(int(cellAt[places.first()])) {
				targets := s.and(unitCells[second]).without(places)
				if places.without(unitCells[second]).empty() && !targets.empty() {
					t.eliminate(technique, targets.first(), d)
					t.step.addUnit(unit)
					t.step.addCells(places)
					t.step.addDigit(d)
					return true
				}
			}
		}
	}
	return false
}

// A view shows candidates as nine items, each with its possible partners. In any
// view, a subset or a fish is a group of items with just as many partners.
type view uint8

const (
	cellsToDigits view = iota // a view for each unit
	digitsToCells             // a view for each unit
	linesToLines              // two views for each digit: from rows, then from columns
	views
)

var groupRules = [...]struct {
	technique Technique
	view      view
	size      int
}{
	{NakedPair, cellsToDigits, 2}, {HiddenPair, digitsToCells, 2},
	{NakedTriple, cellsToDigits, 3}, {HiddenTriple, digitsToCells, 3},
	{NakedQuad, cellsToDigits, 4}, {HiddenQuad, digitsToCells, 4},
	{XWing, linesToLines, 2}, {Swordfish, linesToLines, 3}, {Jellyfish, linesToLines, 4},
}

// partners holds a bit for each partner of each item. A settled item has none.
type partners [9]uint16

// candidate says what a pairing in the nth view of this kind stands for, and
// which unit holds the item.
func (v view) candidate(n, item, partner int) (at spot, d, unit int) {
	switch v {
	case cellsToDigits:
		return unitSpots[n][item], partner, n
	case digitsToCells:
		return unitSpots[n][partner], item, n
	}
	unit = n/9*firstColumn + item
	return unitSpots[unit][partner], n % 9, unit
}

func (b *board) fillViews(all *[views][units]partners) {
	for d, s := range &b.places {
		for s = s.and(b.open); !s.empty(); s = s.rest() {
			cell := int(cellAt[s.first()])
			row, column := cell/9, cell%9
			position := [...]int{column, row, row%3*3 + column%3}
			for i, unit := range unitsOf(cell) {
				all[cellsToDigits][unit][position[i]] |= 1 << d
				all[digitsToCells][unit][d] |= 1 << position[i]
			}
			all[linesToLines][d][row] |= 1 << column
			all[linesToLines][9+d][column] |= 1 << row
		}
	}
}

// groupStep makes an elimination by the easiest subset or fish, if there is one.
func (t *tracer) groupStep() bool {
	ahead := t.board
	tier := ahead.matchings(&t.key)
	if tier == 0 {
		return false
	}
	// A subset that makes progress lies in a unit where ahead has lost a candidate.
	var losses cellSet
	for d, s := range &t.board.places {
		losses = losses.or(s.without(ahead.places[d]))
	}
	var all [views][units]partners
	t.board.fillViews(&all)
	for _, rule := range groupRules {
		for n := range units {
			if rule.view != linesToLines && (tier == Fish || losses.meets(unitCells[n]) == 0) {
				continue
			}
			p := &all[rule.view][n]
			found := p.findGroup(rule.size, 0, 0, 0, func(items, taken uint16) bool {
				if !t.eliminateOutside(rule.technique, rule.view, n, p, items, taken) {
					return false
				}
				t.describeGroup(rule.view, n, p, items)
				return true
			})
			if found {
				return true
			}
		}
	}
	return false
}

// findGroup extends a group of items, whose partners are taken, with items from
// next on. It offers each full group to accept, until one is accepted.
func (p *partners) findGroup(size, next int, items, taken uint16, accept func(items, taken uint16) bool) bool {
	if bits.OnesCount16(items) == size {
		return accept(items, taken)
	}
	for item := next; item < len(p); item++ {
		if p[item] != 0 && bits.OnesCount16(taken|p[item]) <= size &&
			p.findGroup(size, item+1, items|1<<item, taken|p[item], accept) {
			return true
		}
	}
	return false
}

// eliminateOutside takes one of a group's partners from an item outside the group.
func (t *tracer) eliminateOutside(technique Technique, v view, n int, p *partners, items, taken uint16) bool {
	for item := range p {
		if items>>item&1 != 0 {
			continue
		}
		for lost := p[item] & taken; lost != 0; lost &= lost - 1 {
			at, d, _ := v.candidate(n, item, bits.TrailingZeros16(lost))
			if t.spared[d].meets(only[at]) == 0 {
				t.eliminate(technique, at, d)
				return true
			}
		}
	}
	return false
}

func (t *tracer) describeGroup(v view, n int, p *partners, items uint16) {
	var cells cellSet
	var digitBits, unitBits uint32
	for ; items != 0; items &= items - 1 {
		item := bits.TrailingZeros16(items)
		for rest := p[item]; rest != 0; rest &= rest - 1 {
			at, d, unit := v.candidate(n, item, bits.TrailingZeros16(rest))
			cells = cells.or(only[at])
			digitBits |= 1 << d
			unitBits |= 1 << unit
		}
	}
	t.step.addCells(cells)
	for ; digitBits != 0; digitBits &= digitBits - 1 {
		t.step.addDigit(bits.TrailingZeros32(digitBits))
	}
	for ; unitBits != 0; unitBits &= unitBits - 1 {
		t.step.addUnit(bits.TrailingZeros32(unitBits))
	}
}
