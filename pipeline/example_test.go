package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gridmill/gridmill/pipeline"
)

func ExampleRun() {
	puzzles := strings.NewReader(`4..52.6...6..8.3...75......7.8..4.....4..19.7...9...........24....4....86..7.....
55...............................................................................
`)
	stats, err := pipeline.Run(context.Background(), pipeline.Solve{}, pipeline.Config{
		Inputs: []pipeline.Input{{Name: "puzzles", Reader: puzzles}},
		Output: os.Stdout,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stats.Unique, "of", stats.Records, "are unique")
	// Output:
	// 481523679269187354375649821798234516524861937136975482817396245953412768642758193
	// unsolvable
	// 1 of 2 are unique
}
