package benchmarks

import (
	"context"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/classic"
)

// classicGuesses caps the backtracker twice: it gives up on a puzzle that needs
// more, and it starts no further puzzle of a set once it has spent so many.
const classicGuesses = 3_000_000

const classicName = "classic"

// A goal says where a search ends.
type goal string

const (
	firstSolution   goal = "first"
	uniquenessProof goal = "proof"
)

var goals = []goal{uniquenessProof, firstSolution}

func (g goal) limit() uint64 {
	if g == firstSolution {
		return 1
	}
	return 2
}

// A kernelResult is the speed of one kernel, or of classic, on one core.
type kernelResult struct {
	Kernel      string  `json:"kernel"`
	Goal        goal    `json:"goal"`
	Puzzles     int     `json:"puzzles"`
	GaveUp      int     `json:"gave_up"`
	Rate        rate    `json:"puzzles_per_second"`
	Nanoseconds float64 `json:"ns_per_puzzle"`
	Guesses     float64 `json:"guesses_per_puzzle"`
}

// An engine solves one set over and over.
type engine struct {
	kernelResult
	set     *set
	solve   func(context.Context, []solver.Grid, []solver.Result) error
	results []solver.Result // its length is the size of a batch
	budget  uint64          // of guesses in a pass; 0 is no bound
}

func laneEngine(s *set, kernel solver.Kernel, g goal) (*engine, error) {
	lanes, err := solver.New(solver.Options{Kernel: kernel, Limit: g.limit()})
	if err != nil {
		return nil, err
	}
	return &engine{
		kernelResult: kernelResult{Kernel: kernel.String(), Goal: g},
		set:          s, solve: lanes.SolveBatch, results: make([]solver.Result, batchSize),
	}, nil
}

func classicEngine(s *set, g goal) *engine {
	return &engine{
		kernelResult: kernelResult{Kernel: classicName, Goal: g},
		set:          s, results: make([]solver.Result, 1), budget: classicGuesses,
		solve: func(ctx context.Context, puzzles []solver.Grid, results []solver.Result) (err error) {
			results[0], err = classic.Search(ctx, puzzles[0], solver.Options{Limit: g.limit(), MaxGuesses: classicGuesses}, nil)
			return err
		},
	}
}

func (h *harness) measureKernels(ctx context.Context, s *set) ([]kernelResult, error) {
	var engines []*engine
	for _, g := range goals {
		for _, kernel := range h.kernels {
			e, err := laneEngine(s, kernel, g)
			if err != nil {
				return nil, err
			}
			engines = append(engines, e)
		}
		engines = append(engines, classicEngine(s, g))
	}
	var samplers []sampler
	for _, e := range engines {
		samplers = append(samplers, func() (float64, error) { return e.sample(ctx, h.SampleTime) })
	}
	rates, err := interleave(h.Repeats, samplers)
	if err != nil {
		return nil, err
	}
	var results []kernelResult
	for i, e := range engines {
		e.Rate, e.Nanoseconds = rates[i], 1e9/rates[i].Median
		results = append(results, e.kernelResult)
	}
	return results, nil
}

func (e *engine) sample(ctx context.Context, least time.Duration) (float64, error) {
	var solving time.Duration
	puzzles := 0
	for began := time.Now(); solving == 0 || time.Since(began) < least; {
		elapsed, err := e.pass(ctx)
		if err != nil {
			return 0, err
		}
		solving += elapsed
		puzzles += e.Puzzles
	}
	return perSecond(puzzles, solving), nil
}

// pass solves the set once, and returns the time spent on that alone.
func (e *engine) pass(ctx context.Context) (solving time.Duration, err error) {
	var guesses uint64
	e.Puzzles, e.GaveUp = 0, 0
	for e.Puzzles < len(e.set.puzzles) && (e.budget == 0 || guesses < e.budget) {
		batch := e.set.puzzles[e.Puzzles:min(e.Puzzles+len(e.results), len(e.set.puzzles))]
		began := time.Now()
		err := e.solve(ctx, batch, e.results[:len(batch)])
		solving += time.Since(began)
		if err != nil {
			return 0, err
		}
		for i := range batch {
			if err := e.check(e.Puzzles, &e.results[i]); err != nil {
				return 0, fmt.Errorf("%s is wrong on %s, which is a bug in gridmill: %w", e.Kernel, batch[i], err)
			}
			guesses += e.results[i].Guesses
			e.Puzzles++
		}
	}
	e.Guesses = float64(guesses) / float64(e.Puzzles)
	return solving, ctx.Err()
}

func (e *engine) check(puzzle int, result *solver.Result) error {
	want := e.set.statuses[puzzle]
	if e.Goal == firstSolution && want != solver.Unsolvable {
		want = solver.Solved
	}
	switch {
	case result.Status == solver.GaveUp && e.budget != 0:
		e.GaveUp++
	case result.Status != want:
		return fmt.Errorf("the status is %s, not %s", result.Status, want)
	case want != solver.Unsolvable:
		return solver.Check(e.set.puzzles[puzzle], result.Solution)
	}
	return nil
}
