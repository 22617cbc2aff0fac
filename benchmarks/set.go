package benchmarks

import (
	"context"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// batchSize is the most puzzles in a block of the pipeline.
const batchSize = 4096

// A set is the puzzles that are measured together.
type set struct {
	census
	puzzles  []solver.Grid
	statuses []solver.Status // what each search must agree with
}

// A census says what a set holds, and what of its file it leaves out.
type census struct {
	Name       string `json:"name"`
	Puzzles    int    `json:"puzzles"`
	Unique     int    `json:"unique"`
	Multiple   int    `json:"multiple"`
	Unsolvable int    `json:"unsolvable"`

	Malformed   int  `json:"malformed"`
	Pencilmarks int  `json:"pencilmarks"`
	Truncated   bool `json:"truncated"`
}

type loader func(context.Context) (*set, error)

func (h *harness) loaders() (loaders []loader) {
	for _, in := range h.Inputs {
		loaders = append(loaders, func(ctx context.Context) (*set, error) { return h.read(ctx, in) })
	}
	if len(loaders) == 0 {
		for _, b := range builtIns {
			loaders = append(loaders, func(ctx context.Context) (*set, error) { return b.load(ctx, h.MaxPuzzles) })
		}
	}
	return loaders
}

// classify finds the statuses, and counts them.
func (s *set) classify(ctx context.Context, kernel solver.Kernel) error {
	lanes, err := solver.New(solver.Options{Kernel: kernel})
	if err != nil {
		return err
	}
	counts := map[solver.Status]int{}
	results := make([]solver.Result, batchSize)
	for batch := range slices.Chunk(s.puzzles, batchSize) {
		if err := lanes.SolveBatch(ctx, batch, results[:len(batch)]); err != nil {
			return err
		}
		for i := range batch {
			s.statuses = append(s.statuses, results[i].Status)
			counts[results[i].Status]++
		}
	}
	s.Puzzles, s.Unique, s.Multiple, s.Unsolvable = len(s.puzzles), counts[solver.Unique], counts[solver.Multiple], counts[solver.Unsolvable]
	return nil
}

// lines returns the puzzles as bare lines of 81 characters.
func (s *set) lines() []byte {
	text := make([]byte, 0, len(s.puzzles)*(len(solver.Grid{})+1))
	for i := range s.puzzles {
		text = append(s.puzzles[i].Append(text, '.'), '\n')
	}
	return text
}
