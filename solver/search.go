package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/gridmill/gridmill/solver/internal/kernel"
)

// A search is a depth-first backtracker with one puzzle in each lane. The kernel
// runs a round of inference on all lanes at once; the code here then serves the
// few that stopped. A stalled lane guesses, and pushes the other branch. A dead
// or solved one pops, or takes the next puzzle. Each lane has its own stack, so
// no result depends on a neighbour.
type search struct {
	// The banks come first, where the allocator aligns them to cache lines.
	cells   kernel.Bank
	stalled kernel.Bank // copies of the stalled lanes, packed so that few vectors cover them
	lanes   [kernel.Lanes]lane
	stacks  [kernel.Lanes]stack

	kernel            *kernel.Set
	limit, maxGuesses uint64

	batch
	next int // the first puzzle not yet in a lane
	busy int // lanes below this hold a puzzle
	// A bit for each lane that has guessed, and for each with a frame on its stack.
	// A puzzle that inference alone can solve takes no guess.
	guessed, nested uint64

	// Room for callers, so that they need not allocate.
	offered   Grid
	onePuzzle [1]Grid
	oneResult [1]Result
}

// Each guess solves a cell, so there are fewer than 81 on any path.
type stack [81]kernel.Frame

type lane struct {
	stack   *stack
	depth   int
	puzzle  int
	count   uint64
	guesses uint64
}

type batch struct {
	grids   []Grid
	marks   []Pencilmarks // if grids is nil
	size    int
	results []Result
	yield   func(Grid) bool
}

func newSearch(set *kernel.Set, opts Options) *search {
	s := &search{kernel: set, limit: opts.limit(), maxGuesses: cmp.Or(opts.MaxGuesses, math.MaxUint64)}
	s.cells.Init()
	s.stalled.Init()
	for i := range s.lanes {
		s.lanes[i].stack = &s.stacks[i]
	}
	return s
}

// roundsPerPoll keeps the wait for a cancellation to a few milliseconds.
const roundsPerPoll = 256

func (s *search) run(ctx context.Context, b batch) error {
	if len(b.results) < b.size {
		return fmt.Errorf("solver: room for %d results, but %d puzzles", len(b.results), b.size)
	}
	s.batch, s.next, s.busy = b, 0, min(b.size, kernel.Lanes)
	s.guessed, s.nested = 0, 0
	defer func() { s.batch = batch{} }()
	for i := range s.busy {
		s.load(i)
	}
	for round := 0; s.busy > 0; round++ {
		if round%roundsPerPoll == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		dead, solved, stalled := s.kernel.Round(&s.cells, s.busy, s.guessed)
		stalled, finished := s.push(stalled)
		finished |= s.record(solved)
		finished |= (dead | solved) &^ s.nested
		s.backtrack((dead | solved) &^ finished)
		s.guess(stalled)
		s.refill(finished)
	}
	return nil
}

// push saves each stalled lane on its stack, and lines it up for guess.
func (s *search) push(stalled uint64) (pushed, gaveUp uint64) {
	n := 0
	for m := stalled; m != 0; m &= m - 1 {
		i := lowest(m)
		l := &s.lanes[i]
		if l.guesses == s.maxGuesses {
			l.depth = gaveUpDepth
			gaveUp |= 1 << i
			continue
		}
		s.cells.At[i].Push(&l.stack[l.depth], s.stalled.At[n])
		n++
	}
	return stalled &^ gaveUp, gaveUp
}

// gaveUpDepth marks a lane that ran out of guesses.
const gaveUpDepth = -1

// guess splits each pushed lane on one cell: the lane tries its lowest
// candidate, and the frame on the stack keeps the others.
func (s *search) guess(pushed uint64) {
	s.guessed |= pushed
	s.nested |= pushed
	s.kernel.Choose(&s.stalled, bits.OnesCount64(pushed))
	for n := 0; pushed != 0; pushed &= pushed - 1 {
		i := lowest(pushed)
		l := &s.lanes[i]
		word, shift := s.stalled.At[n].Choice()
		saved := &l.stack[l.depth][word]
		cell := *saved & (allDigits << (shift & 31))
		digit := cell & -cell
		s.cells.At[i][word*kernel.Stride] = *saved ^ cell ^ digit
		*saved ^= digit
		l.depth++
		l.guesses++
		n++
	}
}

// record counts the solutions, and returns the lanes that need no more.
func (s *search) record(solved uint64) (finished uint64) {
	for ; solved != 0; solved &= solved - 1 {
		i := lowest(solved)
		l := &s.lanes[i]
		if l.count == 0 {
			s.kernel.Save(s.cells.At[i], (*[81]uint8)(&s.results[l.puzzle].Solution))
		}
		l.count++
		if s.yield != nil && !s.offer(i) || l.count == s.limit {
			finished |= 1 << i
		}
	}
	return finished
}

func (s *search) offer(i int) bool {
	s.kernel.Save(s.cells.At[i], (*[81]uint8)(&s.offered))
	return s.yield(s.offered)
}

// backtrack returns each lane to the other branch of its last guess.
func (s *search) backtrack(ended uint64) {
	for ; ended != 0; ended &= ended - 1 {
		i := lowest(ended)
		l := &s.lanes[i]
		l.depth--
		s.nested &^= uint64(l.depth-1) >> 63 << i
		s.cells.At[i].Pop(&l.stack[l.depth])
	}
}

// refill reports each finished lane, and gives it the next puzzle. With none
// left, the last busy lane moves in, so that the rounds cover fewer vectors.
func (s *search) refill(finished uint64) {
	s.guessed &^= finished
	s.nested &^= finished
	for finished != 0 {
		i := (bits.Len64(finished) - 1) & (kernel.Lanes - 1)
		finished &^= 1 << i
		s.report(&s.lanes[i])
		if s.next < s.size {
			s.load(i)
			continue
		}
		s.busy--
		s.cells.At[s.busy].Push(&s.lanes[i].stack[0], s.cells.At[i])
		s.lanes[i], s.lanes[s.busy] = s.lanes[s.busy], s.lanes[i]
		s.guessed |= s.guessed >> s.busy & 1 << i
		s.nested |= s.nested >> s.busy & 1 << i
	}
}

func (s *search) load(i int) {
	if s.grids != nil {
		s.kernel.Load(s.cells.At[i], (*[81]uint8)(&s.grids[s.next]))
	} else {
		s.cells.At[i].LoadMarks((*[81]uint16)(&s.marks[s.next]))
	}
	l := &s.lanes[i]
	l.depth, l.puzzle, l.count, l.guesses = 0, s.next, 0, 0
	s.next++
}

func (s *search) report(l *lane) {
	r := &s.results[l.puzzle]
	r.Count, r.Guesses = l.count, l.guesses
	switch {
	case l.depth == gaveUpDepth:
		r.Status = GaveUp
	case l.count == 0:
		r.Status = Unsolvable
	case l.count > 1:
		r.Status = Multiple
	case s.limit == 1 || l.depth > 0:
		r.Status = Solved
	default:
		r.Status = Unique
	}
	if l.count == 0 {
		r.Solution = Grid{}
	}
}

// lowest returns the first lane of a mask, in a form that needs no bounds check.
func lowest(lanes uint64) int { return bits.TrailingZeros64(lanes) & (kernel.Lanes - 1) }
