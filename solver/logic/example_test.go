package logic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
)

func ExampleGrade() {
	puzzle, err := solver.Parse("..4....93.8..2.7....5.8.1......91....6.....2.3..5........6......9.....61.3..4..8.")
	if err != nil {
		log.Fatal(err)
	}
	if result := solver.Solve(puzzle); result.Status == solver.Unique {
		fmt.Println(logic.Grade(&puzzle, &result.Solution))
	}
	// Output: fish
}

func ExampleTrace() {
	puzzle, err := solver.Parse("..4....93.8..2.7....5.8.1......91....6.....2.3..5........6......9.....61.3..4..8.")
	if err != nil {
		log.Fatal(err)
	}
	solution := solver.Solve(puzzle).Solution
	// Show the first step that needs an X-wing.
	err = logic.Trace(context.Background(), &puzzle, &solution, logic.StyleLogic, func(step *logic.Step) bool {
		if step.Technique != logic.XWing {
			return true
		}
		fmt.Printf("%s\n%s\n", step, step.AppendJSON(nil))
		return false
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// eliminate 1 at r1c1: x-wing of 1 in row 2, row 9 at r2c1 r2c4 r9c1 r9c4
	// {"op":"eliminate","row":1,"col":1,"digit":1,"technique":"x-wing","units":[{"kind":"row","index":2},{"kind":"row","index":9}],"cells":[[2,1],[2,4],[9,1],[9,4]],"digits":[1]}
}
