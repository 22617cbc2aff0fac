package generate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
)

// Options say which puzzles to make. The zero value asks for minimal puzzles of any tier.
type Options struct {
	Seed uint64
	// MinClues and MaxClues bound the number of clues; 0 leaves that end open.
	// If both are 0, puzzles are minimal. Otherwise they need not be.
	MinClues, MaxClues int
	// Tiers lists the tiers to accept. If it is empty, puzzles are not graded.
	Tiers    []logic.Tier
	Symmetry Symmetry
	// Kernel changes the speed, and never the puzzles.
	Kernel solver.Kernel
}

var (
	// ErrImpossible is wrapped by the error for options that no puzzle can meet.
	ErrImpossible = errors.New("no such puzzle exists")
	// ErrTooRare is wrapped by the error for options that no attempt met.
	ErrTooRare = errors.New("such puzzles are too rare, or do not exist")
)

// fewestClues is the least that a unique puzzle can have (McGuire, Tugemann and Civario, 2012).
const fewestClues = 17

func (o *Options) minimal() bool { return o.MinClues == 0 && o.MaxClues == 0 }

func (o *Options) clueRange() (least, most int) {
	return max(o.MinClues, fewestClues), min(cmp.Or(o.MaxClues, 81), 81)
}

func (o *Options) validate() error {
	if o.Symmetry > Diagonal {
		return fmt.Errorf("unknown symmetry %d", o.Symmetry)
	}
	for _, tier := range o.Tiers {
		if tier < logic.Naked || tier > logic.Deep {
			return fmt.Errorf("unknown tier %d", tier)
		}
	}
	least, most := o.clueRange()
	switch {
	case o.MinClues < 0 || least > 81 || most < fewestClues:
		return fmt.Errorf("%w: a puzzle with one solution has %d to 81 clues; most minimal ones have 23 to 26", ErrImpossible, fewestClues)
	case least > most:
		return fmt.Errorf("%w: the range of %d to %d clues is empty; put the smaller number first", ErrImpossible, least, most)
	case o.Symmetry == Rotate90 && least%4 > 1 && most/4 == least/4:
		return fmt.Errorf("%w: with symmetry %v, clues come in fours, plus the centre; try %d or %d clues",
			ErrImpossible, Rotate90, least/4*4+1, least/4*4+4)
	}
	return nil
}

// tooRare explains a search that ran out of attempts, by the condition that none met.
func (o *Options) tooRare(attempts uint64, cluesWereMet bool) error {
	least, most := o.clueRange()
	if !cluesWereMet {
		hint := "allow more clues"
		if o.Symmetry != None {
			hint += ", or drop the symmetry"
		}
		return fmt.Errorf("%w: none of %d attempts got down to %d clues; %s", ErrTooRare, attempts, most, hint)
	}
	var wanted []string
	for _, tier := range o.Tiers {
		wanted = append(wanted, tier.String())
	}
	hint := "allow another tier"
	switch {
	case slices.Min(o.Tiers) == logic.Deep:
		hint = "deep puzzles hardly ever arise by chance, so ask for trial"
	case least > 30:
		hint = "puzzles with many clues are nearly all easy, so allow fewer clues or an easier tier"
	case !o.minimal():
		hint += ", or more clues"
	}
	return fmt.Errorf("%w: none of %d attempts gave the tier %s; %s", ErrTooRare, attempts, strings.Join(wanted, " or "), hint)
}
