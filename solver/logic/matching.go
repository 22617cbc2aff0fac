package logic

import "math/bits"

// Subsets and fish are one rule. A unit pairs its cells with digits, and a digit
// pairs rows with columns. When k items on one side have only k partners between
// them, no other item may take those partners. With nine items a side, such a
// group or its complement has at most four members, so pairs to quads (or X-wing
// to jellyfish) remove exactly the candidates that belong to no full pairing.
//
// The solution is one full pairing, which spares us a search for groups. Make
// each of its pairs a node, and each wrong candidate an edge from the pair whose
// item it would move to the pair whose partner it would take. The candidate
// belongs to some full pairing just when its edge lies on a cycle (Régin's
// all-different filter).
//
// There are 36 such graphs, one for each unit and each digit. They are stored a
// bit each, so a single transitive closure serves them all.

// graphs holds in [from][to] a bit for each graph with that edge. In a unit's
// graph the nodes are digits. In a digit's, which come after, they are rows.
type graphs [9][9]uint64

const unitGraphs = 1<<units - 1

// matchings removes what subsets can, or failing that what fish can. It returns
// the tier of the rule that it used, or 0 if neither removes anything.
func (b *board) matchings(key *answer) Tier {
	var edges graphs
	for d := range b.places {
		digitGraph := uint64(1) << (units + d)
		rowIn := &key.rowIn[d]
		for wrong := b.places[d].without(key.places[d]); !wrong.empty(); wrong = wrong.rest() {
			at := wrong.first()
			edges[key.digitAt[at]][d] |= uint64(unitsAt[at])
			edges[rowAt[at]][rowIn[columnAt[at]]] |= digitGraph
		}
	}
	paths := edges
	paths.close()
	var acyclic uint64
	for from := range edges {
		for to := range edges {
			edges[from][to] &^= paths[to][from]
			acyclic |= edges[from][to]
		}
	}
	switch {
	case acyclic&unitGraphs != 0:
		b.removeSubsetEdges(&edges, key)
		return Subsets
	case acyclic != 0:
		b.removeFishEdges(&edges, key)
		return Fish
	}
	return 0
}

// close adds an edge wherever there is a path (Warshall's algorithm).
func (g *graphs) close() {
	for via := range g {
		out := g[via]
		for from := range g {
			row := &g[from]
			in := row[via]
			row[0] |= in & out[0]
			row[1] |= in & out[1]
			row[2] |= in & out[2]
			row[3] |= in & out[3]
			row[4] |= in & out[4]
			row[5] |= in & out[5]
			row[6] |= in & out[6]
			row[7] |= in & out[7]
			row[8] |= in & out[8]
		}
	}
}

func (b *board) removeSubsetEdges(edges *graphs, key *answer) {
	for right := range edges {
		for wrong, in := range &edges[right] {
			for in &= unitGraphs; in != 0; in &= in - 1 {
				cell := unitCells[bits.TrailingZeros64(in)].and(key.places[right])
				b.places[wrong] = b.places[wrong].without(cell)
			}
		}
	}
}

func (b *board) removeFishEdges(edges *graphs, key *answer) {
	for row := range edges {
		for owner, in := range &edges[row] {
			for in >>= units; in != 0; in &= in - 1 {
				d := bits.TrailingZeros64(in)
				column := columnAt[key.places[d].and(unitCells[owner]).first()]
				b.places[d] = b.places[d].without(only[unitSpots[row][column]])
			}
		}
	}
}
