package main

import (
	"math"
	"slices"
)

// A place is where an instruction finds or leaves a vector.
type place struct {
	kind  placeKind
	index int
}

type placeKind int

const (
	inRegister placeKind = iota
	inWindow
	inSpill
	inConsts
)

// An allocator gives registers to a routine's nodes in one pass. The code is
// straight, so it knows every later use, and evicts the value needed last.
type allocator struct {
	target target
	code   *listing
	uses   map[vec][]int // the steps still to come that read a value
	holder []vec         // by register
	home   map[vec]place // a copy in memory
	spills []vec         // by slot
}

// operandReach is how many steps away a value's next use must be before it is
// read straight from memory rather than given a register.
const operandReach = 24

func allocate(t target, nodes []vec, code *listing) (spillSlots int) {
	a := allocator{target: t, code: code, uses: map[vec][]int{}, holder: make([]vec, t.traits().registers), home: map[vec]place{}}
	for step, n := range nodes {
		for _, arg := range n.args {
			a.uses[arg] = append(a.uses[arg], step)
		}
	}
	for step, n := range nodes {
		switch n.op {
		case opConst:
			a.home[n] = code.constant(n.imm)
		case opLoad:
			a.home[n] = place{inWindow, int(n.imm)}
		default:
			a.step(step, n)
		}
	}
	return len(a.spills)
}

func (a *allocator) step(step int, n vec) {
	for _, arg := range n.args {
		a.uses[arg] = a.uses[arg][1:]
	}
	a.arrange(n)
	from := make([]place, len(n.args))
	for i, arg := range n.args {
		direct := i == a.target.memoryOperand(n.op) && a.register(arg) < 0 && a.nextUse(arg)-step > operandReach
		if direct {
			from[i] = a.home[arg]
			continue
		}
		if a.register(arg) < 0 {
			a.target.move(a.code, a.claim(arg, n.args), a.home[arg])
		}
		from[i] = place{inRegister, a.register(arg)}
	}
	switch n.op {
	case opStore:
		a.checkOverwrite(place{inWindow, int(n.imm)})
		a.target.move(a.code, place{inWindow, int(n.imm)}, from[0])
	case opReport:
		a.target.report(a.code, from[0], int(n.imm))
	default:
		a.target.compute(a.code, n, a.destination(n, from), from)
	}
}

// arrange puts an argument that is only in memory where the instruction can
// read it from there, and one that dies first, where a ternary overwrites it.
func (a *allocator) arrange(n vec) {
	if n.op != opTernary && !n.op.commutative() {
		return
	}
	if n.op == opTernary {
		if i := slices.IndexFunc(n.args, func(v vec) bool { return a.dead(v) && a.register(v) >= 0 }); i > 0 {
			n.swapArgs(0, i)
		}
	}
	last := len(n.args) - 1
	if i := slices.IndexFunc(n.args, func(v vec) bool { return a.register(v) < 0 }); i >= 0 && a.register(n.args[last]) >= 0 {
		n.swapArgs(i, last)
	}
}

func (a *allocator) destination(n vec, from []place) place {
	for i, arg := range n.args {
		if a.dead(arg) && from[i].kind == inRegister && (i == 0 || n.op != opTernary) {
			a.holder[from[i].index] = n
			return from[i]
		}
	}
	to := a.claim(n, n.args)
	if n.op == opTernary {
		a.target.move(a.code, to, from[0])
	}
	return to
}

// claim gives v the register whose value is needed last, sparing those in use now.
func (a *allocator) claim(v vec, spare []vec) place {
	best := -1
	for r, held := range a.holder {
		if !slices.Contains(spare, held) && (best < 0 || a.nextUse(held) > a.nextUse(a.holder[best])) {
			best = r
		}
	}
	if evicted := a.holder[best]; !a.dead(evicted) {
		if _, saved := a.home[evicted]; !saved {
			a.home[evicted] = a.spillSlot(evicted, spare)
			a.target.move(a.code, a.home[evicted], place{inRegister, best})
		}
	}
	a.holder[best] = v
	return place{inRegister, best}
}

func (a *allocator) spillSlot(v vec, spare []vec) place {
	slot := slices.IndexFunc(a.spills, func(old vec) bool { return a.dead(old) && !slices.Contains(spare, old) })
	if slot < 0 {
		slot = len(a.spills)
		a.spills = append(a.spills, nil)
	}
	a.spills[slot] = v
	return place{inSpill, slot}
}

// checkOverwrite guards the laziness of loads: a word is read when it is used.
func (a *allocator) checkOverwrite(word place) {
	for v, home := range a.home {
		if home == word && !a.dead(v) {
			panic("a word is overwritten while a load of it is still needed")
		}
	}
}

func (a *allocator) register(v vec) int { return slices.Index(a.holder, v) }
func (a *allocator) dead(v vec) bool    { return len(a.uses[v]) == 0 }

func (a *allocator) nextUse(v vec) int {
	if a.dead(v) {
		return math.MaxInt
	}
	return a.uses[v][0]
}
