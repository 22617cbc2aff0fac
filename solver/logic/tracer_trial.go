package logic

// link is a single that a trial placed, with the candidates that it removed.
type link struct {
	single
	removed [9]cellSet
}

// trialStep makes an elimination by trial, if there is one. Its chain keeps only
// the singles that the contradiction depends on.
func (t *tracer) trialStep() bool {
	survivors := t.key.places
	at, d, found := t.board.refutable(&survivors)
	if !found {
		return false
	}
	trial := t.board
	trial.place(at, d)
	t.eliminate(TrialAndError, at, d)

	links := t.links[:0]
	var needed [9]cellSet // candidates whose absence the argument uses
	for !trial.describeContradiction(&t.step, &needed) {
		s, _ := trial.nextSingle()
		removed := trial.places
		trial.place(s.at, s.d)
		for e := range removed {
			removed[e] = removed[e].without(trial.places[e])
		}
		links = append(links, link{s, removed})
	}

	start := len(t.chain)
	for i := len(links) - 1; i >= 0; i-- {
		if l := &links[i]; l.removedAny(&needed) {
			l.addPremises(&needed)
			start--
			l.describe(&t.chain[start])
		}
	}
	t.step.Chain = t.chain[start:]
	return true
}

func (l *link) removedAny(candidates *[9]cellSet) bool {
	var common cellSet
	for d, s := range candidates {
		common = common.or(s.and(l.removed[d]))
	}
	return !common.empty()
}

// addPremises adds the cell of a naked single, or the unit of a hidden one.
func (s single) addPremises(needed *[9]cellSet) {
	if s.unit != noUnit {
		needed[s.d] = needed[s.d].or(unitCells[s.unit])
		return
	}
	for d := range needed {
		needed[d] = needed[d].or(only[s.at])
	}
}

// describeContradiction reports whether b has a contradiction. If so it adds that
// to step, and the missing candidates to needed.
func (b *board) describeContradiction(step *Step, needed *[9]cellSet) bool {
	once, _ := b.candidateCounts()
	if bare := b.open.without(once); !bare.empty() {
		at := bare.first()
		step.addCells(only[at])
		single{at: at, unit: noUnit}.addPremises(needed)
		return true
	}
	for d, s := range &b.places {
		if _, everyUnit := s.aloneInUnit(); everyUnit {
			continue
		}
		for unit, cells := range &unitCells {
			if s.meets(cells) == 0 {
				step.addUnit(unit)
				step.addDigit(d)
				single{d: d, unit: unit}.addPremises(needed)
				return true
			}
		}
	}
	return false
}
