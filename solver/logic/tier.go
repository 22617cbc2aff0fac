// Package logic solves puzzles by the rules that people use. [Grade] says how
// hard those rules have to be, and [Trace] lists the steps.
package logic

// Tier is a puzzle's difficulty: the first set of rules that finishes it.
// Harder tiers compare greater. The zero Tier means that none was computed.
type Tier uint8

// The tiers, easiest first. Up to Fish, each keeps the rules of those before it.
const (
	Naked   Tier = iota + 1 // naked singles
	Hidden                  // hidden singles
	Locked                  // pointing and claiming
	Subsets                 // naked and hidden pairs, triples and quads
	Fish                    // X-wing, swordfish and jellyfish, without fins
	Trial                   // singles, and removing a candidate from which singles reach a contradiction
	Deep                    // none of the above finishes the puzzle
)

var tierNames = [...]string{
	Naked: "naked", Hidden: "hidden", Locked: "locked", Subsets: "subsets",
	Fish: "fish", Trial: "trial", Deep: "deep",
}

// String returns the name that the command line writes, such as "locked".
func (t Tier) String() string { return nameOf(tierNames[:], "Tier", t) }

// ParseTier returns the tier with the given name, in any letter case.
func ParseTier(name string) (Tier, error) { return parseName[Tier](tierNames[:], "tier", name) }
