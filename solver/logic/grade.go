package logic

import "github.com/gridmill/gridmill/solver"

// Grade returns the tier of a puzzle that is known to have exactly one solution,
// given that solution. With any other arguments the result means nothing.
// Grade allocates nothing and is safe for concurrent use.
func Grade(puzzle, solution *solver.Grid) Tier {
	var b board
	b.load(puzzle)
	if b.nakedSingles(); b.solved() {
		return Naked
	}
	if b.singles(); b.solved() {
		return Hidden
	}
	if b.lockedAndSingles(); b.solved() {
		return Locked
	}
	var key answer
	if !key.load(solution) {
		return 0
	}
	// Trials can remove whatever locked candidates can, so they may start from
	// here. That is not true of triples, quads or the larger fish.
	forTrials := b
	if tier := b.patterns(&key); b.solved() {
		return tier
	}
	if forTrials.trials(&key) {
		return Trial
	}
	return Deep
}

// lockedAndSingles carries on from a position that has no singles.
func (b *board) lockedAndSingles() {
	for !b.solved() && b.lockedCandidates() {
		b.singles()
	}
}

// patterns carries on with subsets and fish from a position where the easier
// rules are stuck, and returns the hardest tier that it needed.
func (b *board) patterns(key *answer) (hardest Tier) {
	for !b.solved() {
		before := b.places
		used := b.matchings(key)
		if used == 0 || b.places == before { // the latter only with a wrong solution
			break
		}
		hardest = max(hardest, used)
		b.singles()
		b.lockedAndSingles()
	}
	return hardest
}

// answer is the solution, in the forms that the rules look it up in.
type answer struct {
	digitAt [spots]uint8
	places  [9]cellSet
	rowIn   [9][9]uint8 // by digit and column
}

// load reports whether every cell holds a digit.
func (a *answer) load(solution *solver.Grid) bool {
	a.places = [9]cellSet{}
	for cell, digit := range solution {
		at, d := spotOf[cell]%spots, digit-1
		if d >= 9 {
			return false
		}
		a.digitAt[at] = d
		a.places[d] = a.places[d].or(only[at])
		a.rowIn[d][columnAt[at]] = rowAt[at]
	}
	return true
}
