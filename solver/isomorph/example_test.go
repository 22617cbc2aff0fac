package isomorph_test

import (
	"fmt"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/isomorph"
)

func Example() {
	puzzle := solver.Grid{0: 5, 1: 3, 13: 5, 80: 9}
	transform := isomorph.Random(42, 0, 1)
	disguised := transform.Apply(&puzzle)

	fmt.Println(disguised == puzzle)
	fmt.Println(isomorph.Canonical(&disguised) == isomorph.Canonical(&puzzle))
	// Output:
	// false
	// true
}
