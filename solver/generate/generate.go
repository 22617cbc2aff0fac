// Package generate makes puzzles that have exactly one solution, and removes
// spare clues from existing ones. It does no I/O and starts no goroutine.
//
// An attempt draws a new solution and removes clues from it in a random order.
// Puzzle i is the first of its attempts that meets the options. It depends only on
// the options and on i, and is the same in every release.
package generate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/random"
)

// One limit on attempts could not both refuse quickly and spare the unluckiest of
// a billion puzzles. So the options are first put to a short probe, which is the
// same for every seed, and once they pass it each puzzle gets far more attempts.
const (
	probeOrbits = 81 * 40_000 // the probe's attempts times the orbits in each, which is roughly its cost
	patience    = 1000        // a puzzle's attempts, as a multiple of the probe's
)

// A Generator is not safe for concurrent use: give each goroutine its own.
type Generator struct {
	opts    Options
	orbits  []orbit
	cells   []orbit // the orbits of no symmetry
	digger  *digger
	tally   tally // it sizes the waves, and never changes a puzzle
	probed  bool
	refusal error // the probe's verdict
}

type tally struct{ attempts, fewEnoughClues, accepted uint64 }

// New returns a Generator. If it is plain that no puzzle can meet the options,
// the error wraps [ErrImpossible] and says what to change.
func New(opts Options) (*Generator, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	digger, err := newDigger(opts.Kernel)
	if err != nil {
		return nil, err
	}
	opts.Tiers = slices.Clone(opts.Tiers)
	return &Generator{opts: opts, orbits: opts.Symmetry.orbits(), cells: None.orbits(), digger: digger}, nil
}

// Generate fills puzzles and solutions, which must be equally long, with the
// puzzles numbered first, first+1 and so on. Hundreds at a time is fastest.
//
// If the options are out of reach, the error wraps [ErrTooRare] and says what to
// change. After any error the slices hold nothing of use.
func (g *Generator) Generate(ctx context.Context, first uint64, puzzles, solutions []solver.Grid) error {
	if len(solutions) != len(puzzles) {
		return fmt.Errorf("room for %d puzzles but %d solutions", len(puzzles), len(solutions))
	}
	if err := g.probe(ctx); err != nil {
		return err
	}
	for start := 0; start < len(puzzles); start += waveSize {
		end := min(start+waveSize, len(puzzles))
		err := g.search(ctx, g.opts.Seed, first+uint64(start), patience*g.probeAttempts(), puzzles[start:end], solutions[start:end])
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Generator) probeAttempts() uint64 { return probeOrbits / uint64(len(g.orbits)) }

func (g *Generator) probe(ctx context.Context) error {
	if g.probed {
		return g.refusal
	}
	var puzzle, solution [1]solver.Grid
	err := g.search(ctx, 0, 0, g.probeAttempts(), puzzle[:], solution[:])
	if err == nil || errors.Is(err, ErrTooRare) {
		g.probed, g.refusal = true, err
	}
	return err
}

// search makes up to a wave of puzzles, giving each at most limit attempts.
func (g *Generator) search(ctx context.Context, seed, first, limit uint64, puzzles, solutions []solver.Grid) error {
	pending := make([]int, len(puzzles), waveSize)
	for i := range pending {
		pending[i] = i
	}
	fewEnoughBefore := g.tally.fewEnoughClues
	for tried := uint64(0); len(pending) > 0; {
		if tried == limit {
			return g.opts.tooRare(limit, g.tally.fewEnoughClues > fewEnoughBefore)
		}
		// Spare lanes run later attempts early, as long as most of them will be needed.
		likelyNeeded := max(1, g.tally.attempts/(g.tally.accepted+1)/2)
		each := int(min(uint64(waveSize/len(pending)), likelyNeeded, limit-tried))
		digs := g.digger.digs[:len(pending)*each]
		for n := range digs {
			source := random.New(seed, random.Generate, first+uint64(pending[n/each]))
			g.begin(&digs[n], source, tried+uint64(n%each))
		}
		if err := g.digger.run(ctx, len(digs)); err != nil {
			return err
		}
		unmet := pending[:0]
		for n, i := range pending {
			if !g.acceptFirst(digs[n*each:][:each], &puzzles[i], &solutions[i]) {
				unmet = append(unmet, i)
			}
		}
		pending, tried = unmet, tried+uint64(each)
	}
	return g.digger.prove(ctx, puzzles, solutions)
}
