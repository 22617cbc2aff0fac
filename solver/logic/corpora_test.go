package logic_test

import (
	"bufio"
	"os"
	"path/filepath"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
)

// corpus returns the first n puzzles of a public collection, with their solutions.
func corpus(tb testing.TB, name string, n int) []solved {
	tb.Helper()
	folder := os.Getenv("GRIDMILL_COLLECTIONS")
	if folder == "" {
		tb.Skip("GRIDMILL_COLLECTIONS names no folder of public collections")
	}
	file, err := os.Open(filepath.Join(folder, name+".zst"))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := zstd.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	defer text.Close()
	var all []solved
	for lines := bufio.NewScanner(text); len(all) < n && lines.Scan(); {
		line := lines.Text()
		if puzzle, err := solver.Parse(line[:min(len(line), 81)]); err == nil {
			all = append(all, solved{puzzle, solver.Solve(puzzle).Solution})
		}
	}
	if len(all) != n {
		tb.Fatalf("%s has %d puzzles, want %d", name, len(all), n)
	}
	return all
}

func TestGradeMatchesKnownCounts(t *testing.T) {
	for name, want := range map[string][7]int{
		"17-clue.txt":        {0, 21905, 15470, 4275, 19, 7489, 0},
		"minimal.txt":        {112, 3396, 980, 544, 25, 4943, 0},
		"kaggle-1m-head.csv": {19992, 8, 0, 0, 0, 0, 0},
		"hardest-11plus.txt": {0, 0, 0, 0, 0, 0, 300},
	} {
		t.Run(name, func(t *testing.T) {
			total := 0
			for _, n := range want {
				total += n
			}
			var got [7]int
			for _, p := range corpus(t, name, total) {
				got[logic.Grade(&p.puzzle, &p.solution)-logic.Naked]++
			}
			if got != want {
				t.Errorf("puzzles in each tier: got %v, want %v", got, want)
			}
		})
	}
}

// Subsets and fish, mixed with trials, would finish one of this collection's deep
// puzzles. Its trace must have a guess all the same.
func TestDeepPuzzlesAreTracedWithAGuess(t *testing.T) {
	deep := 0
	for _, p := range corpus(t, "top1465.txt", 1465) {
		if logic.Grade(&p.puzzle, &p.solution) == logic.Deep {
			checkLogicTrace(t, p, false)
			deep++
		}
	}
	if deep == 0 {
		t.Error("no puzzle is deep")
	}
}

func BenchmarkTrace(b *testing.B) {
	all := corpus(b, "minimal.txt", 10000)
	var text []byte
	for b.Loop() {
		for i := range all {
			text = text[:0]
			err := logic.Trace(b.Context(), &all[i].puzzle, &all[i].solution, logic.StyleLogic, func(step *logic.Step) bool {
				text = step.AppendJSON(text)
				return true
			})
			if err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(all)), "ns/puzzle")
}

func BenchmarkGrade(b *testing.B) {
	for _, set := range []struct {
		name string
		n    int
	}{{"minimal.txt", 100000}, {"17-clue.txt", 49158}, {"kaggle-1m-head.csv", 20000}, {"hardest-11plus.txt", 2000}} {
		b.Run(set.name, func(b *testing.B) {
			all := corpus(b, set.name, set.n)
			for b.Loop() {
				for i := range all {
					logic.Grade(&all[i].puzzle, &all[i].solution)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(all)), "ns/puzzle")
		})
	}
}
