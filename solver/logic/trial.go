package logic

// trials removes candidates that singles refute, until the puzzle is solved or
// none can go, and reports whether it is solved. A removal never spoils another,
// so the order changes only the time taken.
func (b *board) trials(key *answer) bool {
	survivors := key.places
	for stale := false; !b.solved(); {
		at, d, found := b.refutable(&survivors)
		switch {
		case found:
			b.places[d] = b.places[d].without(only[at])
			b.singles()
			stale = true
		case stale:
			// What survived before a removal mostly survives after it, so it is tried last.
			survivors, stale = key.places, false
		default:
			return false
		}
	}
	return true
}

// refutable finds a candidate from which singles reach a contradiction. It skips
// survivors, which start as the solution's candidates. To them it adds every
// placement of a trial that survives, whose consequences are among that trial's.
func (b *board) refutable(survivors *[9]cellSet) (at spot, d int, found bool) {
	var once, twice, thrice cellSet
	for _, s := range &b.places {
		thrice = thrice.or(twice.and(s))
		twice = twice.or(once.and(s))
		once = once.or(s)
	}
	// Cells with two candidates come first: a removal there places a digit.
	for _, cells := range [...]cellSet{b.open.without(thrice), thrice} {
		for d := range b.places {
			for {
				untried := b.places[d].and(cells).without(survivors[d])
				if untried.empty() {
					break
				}
				at := untried.first()
				trial := *b
				trial.assume(at, d)
				if !trial.singles() {
					return at, d, true
				}
				for e, s := range &trial.places {
					survivors[e] = survivors[e].or(s.without(trial.open))
				}
			}
		}
	}
	return 0, 0, false
}
