package generate

import (
	"context"
	"fmt"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/random"
)

// A unique puzzle stays unique without a clue exactly when no solution has another
// digit in that cell. So each removal is one question, "is there any solution?",
// whose answer does not depend on how the solver looks. One puzzle's questions
// follow from one another, so the lanes are filled by digging many puzzles in step.

// A dig tries once to remove each orbit of a board, in a random order.
type dig struct {
	board
	orbits  []orbit
	order   [81]uint8
	next    int // how far along order it is
	removed int // how many cells of the current orbit are out
	// It stops at goal clues or fewer, and never goes below least.
	// It gives up as soon as it has had to keep more than most.
	least, goal, most int
	kept              int
	refillTo          int // if not 0, clues are put back afterwards, up to about this many
}

// plan prepares to dig the board until it is minimal.
func (d *dig) plan(source *random.Source, orbits []orbit) {
	*d = dig{board: d.board, orbits: orbits, most: len(d.solution)}
	for i := range orbits {
		d.order[i] = uint8(i)
	}
	source.Shuffle(d.order[:len(orbits)])
}

// ask digs until it has a question for the solver, or until it is done and returns false.
func (d *dig) ask(question *solver.Pencilmarks) bool {
	for d.next < len(d.orbits) {
		cells := d.orbits[d.order[d.next]]
		if d.removed == 0 && (d.clues <= d.goal || d.kept > d.most) {
			break
		}
		if d.removed == len(cells) || d.removed == 0 && (!d.given(cells[0]) || d.clues-len(cells) < d.least) {
			d.next, d.removed = d.next+1, 0
			continue
		}
		cell := cells[d.removed]
		d.remove(cell)
		d.removed++
		if d.single(cell) {
			continue
		}
		if d.swappable(cell) {
			d.putBack()
			continue
		}
		*question = d.marks
		question[cell] &^= d.digitBit(cell)
		return true
	}
	return false
}

// putBack restores the current orbit, which the puzzle cannot do without.
func (d *dig) putBack() {
	cells := d.orbits[d.order[d.next]]
	for _, cell := range cells[:d.removed] {
		d.restore(cell)
	}
	d.kept += len(cells)
	d.next, d.removed = d.next+1, 0
}

// waveSize is the most digs that go in step: enough to keep the lanes full, and few enough for the cache.
const waveSize = 512

// A digger runs waves of digs.
type digger struct {
	finder, prover *solver.Solver
	digs           [waveSize]dig
	asking         [waveSize]*dig
	questions      [waveSize]solver.Pencilmarks
	results        [waveSize]solver.Result
}

func newDigger(kernel solver.Kernel) (*digger, error) {
	finder, err := solver.New(solver.Options{Kernel: kernel, Limit: 1})
	if err != nil {
		return nil, err
	}
	prover, err := solver.New(solver.Options{Kernel: kernel})
	return &digger{finder: finder, prover: prover}, err
}

// run finishes the first n digs.
func (w *digger) run(ctx context.Context, n int) error {
	asking := w.asking[:0]
	ask := func(d *dig) {
		if d.ask(&w.questions[len(asking)]) {
			asking = append(asking, d)
		}
	}
	for i := range n {
		ask(&w.digs[i])
	}
	for len(asking) > 0 {
		if err := w.finder.SolvePencilmarks(ctx, w.questions[:len(asking)], w.results[:len(asking)]); err != nil {
			return err
		}
		answered := asking
		asking = asking[:0]
		for i, d := range answered {
			if w.results[i].Status != solver.Unsolvable {
				d.putBack()
			}
			ask(d)
		}
	}
	return ctx.Err()
}

// prove checks puzzles from scratch, trusting nothing that the digging concluded.
func (w *digger) prove(ctx context.Context, puzzles, solutions []solver.Grid) error {
	results := w.results[:len(puzzles)]
	if err := w.prover.SolveBatch(ctx, puzzles, results); err != nil {
		return err
	}
	for i := range puzzles {
		if results[i].Status != solver.Unique {
			return fmt.Errorf("the puzzle %v is %v, not unique", puzzles[i], results[i].Status)
		}
		if err := solver.Check(puzzles[i], solutions[i]); err != nil {
			return fmt.Errorf("the puzzle %v: %w", puzzles[i], err)
		}
	}
	return nil
}
