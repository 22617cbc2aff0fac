package main

import "slices"

// fuse rewrites trees of bitwise operations with up to three inputs as single
// ternary ones. It is the usual area-flow mapping of logic onto look-up tables:
// each node takes the cheapest of its cuts, and a shared input's cost is split
// among its users.
func fuse(nodes []vec) []vec {
	users := map[vec]float64{}
	for _, n := range nodes {
		for _, arg := range n.args {
			users[arg]++
		}
	}
	cuts := map[vec][][]vec{}
	cost := map[vec]float64{}
	fused := map[vec]vec{}
	var out []vec
	for _, n := range nodes {
		twin := &node{op: n.op, imm: n.imm, args: n.args}
		cuts[n] = [][]vec{{n}}
		if n.op.bitwise() {
			inner := joinCuts(cuts[n.args[0]], cuts[n.args[1]])
			cuts[n] = append(cuts[n], inner...)
			best := slices.MinFunc(inner, func(a, b []vec) int { return int(1e6 * (flow(a, cost) - flow(b, cost))) })
			cost[n] = (1 + flow(best, cost)) / users[n]
			if !slices.Equal(best, n.args) {
				for len(best) < 3 {
					best = append(slices.Clone(best), best[0])
				}
				twin = &node{op: opTernary, imm: uint32(evaluate(n, best)), args: best}
			}
		}
		twin.args = slices.Clone(twin.args)
		for i, arg := range twin.args {
			twin.args[i] = fused[arg]
		}
		fused[n] = twin
		out = append(out, twin)
	}
	return needed(out)
}

func flow(cut []vec, cost map[vec]float64) (sum float64) {
	for _, leaf := range cut {
		sum += cost[leaf]
	}
	return sum
}

func joinCuts(left, right [][]vec) (joined [][]vec) {
	for _, a := range left {
		for _, b := range right {
			cut := slices.Clone(a)
			for _, leaf := range b {
				if !slices.Contains(cut, leaf) {
					cut = append(cut, leaf)
				}
			}
			if len(cut) <= 3 {
				joined = append(joined, cut)
			}
		}
	}
	return joined
}

// truthColumns are the three inputs of a truth table, as VPTERNLOGD numbers them.
var truthColumns = [3]uint8{0xF0, 0xCC, 0xAA}

// evaluate returns the truth table of n over the leaves.
func evaluate(n vec, leaves []vec) uint8 {
	if i := slices.Index(leaves, n); i >= 0 {
		return truthColumns[i]
	}
	a, b := evaluate(n.args[0], leaves), evaluate(n.args[1], leaves)
	return map[opcode]uint8{opAnd: a & b, opAndNot: a &^ b, opOr: a | b, opXor: a ^ b}[n.op]
}

// swapArgs exchanges two arguments, and keeps the meaning of a ternary or commutative node.
func (n *node) swapArgs(i, j int) {
	n.args[i], n.args[j] = n.args[j], n.args[i]
	if n.op != opTernary {
		return
	}
	var table uint32
	for row := range 8 {
		from := row
		if row>>(2-i)&1 != row>>(2-j)&1 {
			from ^= 4>>i | 4>>j
		}
		table |= n.imm >> from & 1 << row
	}
	n.imm = table
}
