package pipeline

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/digests"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
)

// A candidate is a puzzle that may go into the dataset, packed to be held by the million.
type candidate struct {
	digits [41]uint8 // of the solution, two to a byte
	givens [11]uint8 // a bit for each cell
	tier   logic.Tier
}

func pack(puzzle, solution *solver.Grid, tier logic.Tier) candidate {
	c := candidate{tier: tier}
	for i, digit := range solution {
		c.digits[i/2] |= digit << (i % 2 * 4)
		c.givens[i/8] |= min(puzzle[i], 1) << (i % 8)
	}
	return c
}

func (c *candidate) unpack(puzzle, solution *solver.Grid) {
	for i := range solution {
		solution[i] = c.digits[i/2] >> (i % 2 * 4) & 15
		puzzle[i] = solution[i] * (c.givens[i/8] >> (i % 8) & 1)
	}
}

// A ranked candidate has its place in the seed's shuffle.
type ranked struct {
	rank uint64
	*candidate
}

// rankOf depends on the puzzle's class alone, so the split does not change with
// the order of the input. It is part of what a seed produces, and may not change.
func rankOf(seed uint64, d digests.Digest) uint64 {
	var key [8 + len(d)]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	copy(key[8:], d[:])
	sum := sha256.Sum256(key[:])
	return binary.LittleEndian.Uint64(sum[:])
}

// A sieve is the job that keeps the distinct, sound and wanted puzzles.
type sieve struct {
	*builder
	banned     *digests.Set
	seen       digests.Set
	candidates digests.List[candidate] // by number in seen
	ranks      digests.List[uint64]
}

// gather returns the candidates in the order of the seed.
func (b *builder) gather() (pool []ranked, err error) {
	banned := &reference{name: "dataset", bySolution: b.BySolution}
	// --column speaks of the inputs, and the excluded files are seldom laid out like them.
	cfg := b.cfg.reading(b.Exclude...)
	cfg.Column, cfg.AnswerColumn = "", ""
	excluded, sums, err := b.readSummed(banned, cfg)
	if b.excluded = sums; err != nil {
		return nil, err
	}
	if excluded.Malformed > 0 {
		return nil, fmt.Errorf("%d of the records to exclude are malformed, so their isomorphs could get in; mend or remove them", excluded.Malformed)
	}
	if len(b.Exclude) > 0 && excluded.Records == 0 {
		b.console.say("the files to exclude hold no puzzles, so nothing is excluded")
	}
	s := &sieve{builder: b, banned: &banned.set}
	if b.stats, b.inputs, err = b.readSummed(s, b.cfg); err != nil {
		return nil, err
	}
	b.counts.Records = b.stats.Records
	pool = make([]ranked, s.candidates.Len())
	for i := range pool {
		pool[i] = ranked{*s.ranks.At(i), s.candidates.At(i)}
	}
	slices.SortFunc(pool, func(a, b ranked) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return slices.Compare(slices.Concat(a.digits[:], a.givens[:]), slices.Concat(b.digits[:], b.givens[:]))
	})
	return pool, nil
}

// A sifted record has a count to add to, or else is a candidate.
type sifted struct {
	dropped *int64
	digest  digests.Digest
	rank    uint64
	candidate
}

func (s *sieve) plan(*Config) (*plan, error) {
	return &plan{name: "dataset", answers: true, start: func(w *worker) (func() error, error) {
		var records []sifted
		return func() error {
			err := w.solve()
			records = resize(records, w.hi)
			for i := 0; i < w.hi && err == nil; i++ {
				records[i], err = s.sift(w, i), w.ctx.Err()
			}
			if err != nil {
				return err
			}
			return w.inOrder(func() error { return s.admit(records) })
		}, nil
	}}, nil
}

func (s *sieve) sift(w *worker, i int) sifted {
	dropped, puzzle, result := &s.counts.Dropped, &w.batch.Puzzles[i], &w.results[i]
	switch result.Status {
	case solver.Malformed:
		return sifted{dropped: &dropped.Malformed}
	case solver.Unsolvable:
		return sifted{dropped: &dropped.Unsolvable}
	case solver.Multiple:
		return sifted{dropped: &dropped.Multiple}
	}
	if _, fault := w.checkAnswer(i); fault != nil {
		return sifted{dropped: &dropped.WrongAnswer}
	}
	if clues := puzzle.Clues(); s.MaxClues > 0 && (clues < s.MinClues || clues > s.MaxClues) {
		return sifted{dropped: &dropped.Clues}
	}
	var tier logic.Tier
	if len(s.Tiers) > 0 {
		if tier = logic.Grade(puzzle, &result.Solution); !slices.Contains(s.Tiers, tier) {
			return sifted{dropped: &dropped.Tier}
		}
	}
	digest := w.digest(i, s.BySolution)
	if _, found := s.banned.Find(digest); found {
		return sifted{dropped: &dropped.Excluded}
	}
	return sifted{digest: digest, rank: rankOf(s.Seed, digest), candidate: pack(puzzle, &result.Solution, tier)}
}

func (s *sieve) admit(records []sifted) error {
	for i := range records {
		r := &records[i]
		if r.dropped != nil {
			*r.dropped++
			continue
		}
		switch added, err := s.seen.Add(r.digest); {
		case err != nil:
			return err
		case added:
			s.candidates.Append(r.candidate)
			s.ranks.Append(r.rank)
		default:
			s.counts.Dropped.Duplicate++
		}
	}
	return nil
}

// split takes both parts from the front of the pool, so that a smaller training
// set is the start of a larger one, and the test set does not depend on it.
func (b *builder) split(pool []ranked) (test, train []ranked, err error) {
	size := uint64(len(pool))
	wanted := size - min(b.Test, size)
	asked := fmt.Sprintf("%d test puzzles", b.Test)
	if b.Train != nil {
		wanted, asked = *b.Train, fmt.Sprintf("%d test and %d training puzzles", b.Test, *b.Train)
	}
	if b.Test > size || wanted > size-b.Test {
		return nil, nil, fmt.Errorf("asked for %s, but there are only %d (%d records; dropped: %s)",
			asked, size, b.counts.Records, cmp.Or(b.counts.Dropped.String(), "none"))
	}
	b.counts.Dropped.NotSampled = int64(size - b.Test - wanted)
	return pool[:b.Test], pool[b.Test:][:wanted], nil
}
