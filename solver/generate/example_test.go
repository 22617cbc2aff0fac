package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/generate"
)

func Example() {
	g, err := generate.New(generate.Options{Seed: 42})
	if err != nil {
		log.Fatal(err)
	}
	puzzles, solutions := make([]solver.Grid, 2), make([]solver.Grid, 2)
	if err := g.Generate(context.Background(), 0, puzzles, solutions); err != nil {
		log.Fatal(err)
	}
	for _, puzzle := range puzzles {
		fmt.Println(puzzle)
	}
	// Output:
	// .1..9..4......16.7....28...8.6........5...916..4..9.3.3..9...8.5..7.4.....1......
	// ......897.1..4...36.7.3.5....9...1..7.........547....2.4........2.3.19......6..5.
}
