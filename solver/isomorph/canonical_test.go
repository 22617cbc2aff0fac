package isomorph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/isomorph"
)

// allLineOrders finds the orders that keep bands whole by trying every line in every place.
func allLineOrders(start []int) (orders [][9]int) {
	if len(start) == 9 {
		return [][9]int{[9]int(start)}
	}
	for line := range 9 {
		if !slices.Contains(start, line) && (len(start)%3 == 0 || line/3 == start[len(start)-1]/3) {
			orders = append(orders, allLineOrders(append(start, line))...)
		}
	}
	return orders
}

// bruteForce tries all 3,359,232 geometries.
func bruteForce(g *solver.Grid) solver.Grid {
	orders := allLineOrders(nil)
	best := solver.Grid{10}
	for _, step := range [][2]int{{9, 1}, {1, 9}} {
		for r := range orders {
			for c := range orders {
				var labels [10]uint8
				var used uint8
				smaller := false
				for i := range uint(81) {
					digit := g[orders[r][i/9]*step[0]+orders[c][i%9]*step[1]]
					if digit != 0 && labels[digit] == 0 {
						used++
						labels[digit] = used
					}
					if !smaller && labels[digit] > best[i] {
						break
					}
					smaller = smaller || labels[digit] < best[i]
					best[i] = labels[digit]
				}
			}
		}
	}
	return best
}

func gridOf(cell func(r, c int) int) (g solver.Grid) {
	for i := range g {
		g[i] = uint8(cell(i/9, i%9))
	}
	return g
}

func randomSolution(rng *rand.Rand) (g solver.Grid) {
	var used [27]uint
	var fill func(i int) bool
	fill = func(i int) bool {
		if i == len(g) {
			return true
		}
		row, column, box := &used[i/9], &used[9+i%9], &used[18+i/27*3+i%9/3]
		for _, d := range rng.Perm(9) {
			if bit := uint(1) << d; (*row|*column|*box)&bit == 0 {
				g[i], *row, *column, *box = uint8(d+1), *row^bit, *column^bit, *box^bit
				if fill(i + 1) {
					return true
				}
				*row, *column, *box = *row^bit, *column^bit, *box^bit
			}
		}
		return false
	}
	fill(0)
	return g
}

func thin(rng *rand.Rand, g solver.Grid, clues int) solver.Grid {
	for _, i := range rng.Perm(len(g))[clues:] {
		g[i] = 0
	}
	return g
}

// symmetricGrids have many geometries that tie.
var symmetricGrids = map[string]solver.Grid{
	"empty":           {},
	"one clue":        {40: 7},
	"all the same":    gridOf(func(_, _ int) int { return 5 }),
	"constant rows":   gridOf(func(r, _ int) int { return r + 1 }),
	"constant boxes":  gridOf(func(r, c int) int { return r/3*3 + c/3 + 1 }),
	"identical boxes": gridOf(func(r, c int) int { return r%3*3 + c%3 + 1 }),
	"latin square":    gridOf(func(r, c int) int { return (r+c)%9 + 1 }),
	"regular":         regular,
	"shifted rows":    gridOf(func(r, c int) int { return (r*3+r/3+c)%9 + 1 }),
	"diagonal":        gridOf(func(r, c int) int { return (r + 1) * (1 - min(r^c, 1)) }),
	"off diagonal":    gridOf(func(r, c int) int { return min(r^c, 1) }),
	"one band":        gridOf(func(r, c int) int { return int(regular[r*9+c]) * (1 - min(r/3, 1)) }),
}

// regular is the solution with the most symmetries, 648.
var regular = gridOf(func(r, c int) int { return (r+c/3)%3*3 + (r/3+c)%3 + 1 })

// kinds make grids that take each path of the search.
var kinds = map[string]func(*rand.Rand) solver.Grid{
	"solution":     randomSolution,
	"sparse":       func(rng *rand.Rand) solver.Grid { return thin(rng, randomSolution(rng), 2+rng.IntN(15)) },
	"puzzle":       func(rng *rand.Rand) solver.Grid { return thin(rng, randomSolution(rng), 17+rng.IntN(20)) },
	"dense":        func(rng *rand.Rand) solver.Grid { return thin(rng, randomSolution(rng), 50+rng.IntN(31)) },
	"near regular": func(rng *rand.Rand) solver.Grid { return thin(rng, regular, 60+rng.IntN(21)) },
	"typo": func(rng *rand.Rand) solver.Grid {
		g := thin(rng, randomSolution(rng), 20+rng.IntN(62))
		g[rng.IntN(81)] = uint8(1 + rng.IntN(9))
		return g
	},
	"noise": func(rng *rand.Rand) solver.Grid {
		digits := 1 + rng.IntN(9)
		return thin(rng, gridOf(func(_, _ int) int { return 1 + rng.IntN(digits) }), rng.IntN(82))
	},
	"twin lines": func(rng *rand.Rand) solver.Grid {
		g := gridOf(func(_, _ int) int { return rng.IntN(4) })
		from := gridOf(func(_, _ int) int { return rng.IntN(4) })
		return gridOf(func(r, c int) int { return int(g[from[r]*9+from[9+c]]) })
	},
}

func checkIsomorphsAgree(t *testing.T, g, want solver.Grid, variants uint64) {
	t.Helper()
	for variant := range variants {
		transform := isomorph.Random(1, uint64(g.Clues()), variant)
		other := transform.Apply(&g)
		if got := isomorph.Canonical(&other); got != want {
			t.Fatalf("%v, an isomorph of\n%v, gave\n%v, want\n%v", other, g, got, want)
		}
	}
}

func TestCanonicalOfSymmetricGrids(t *testing.T) {
	for name, g := range symmetricGrids {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkIsomorphsAgree(t, g, bruteForce(&g), 4)
		})
	}
}

func TestCanonicalOfRandomGrids(t *testing.T) {
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, 2))
			for range 3 {
				g := kind(rng)
				checkIsomorphsAgree(t, g, bruteForce(&g), 20)
			}
			for range 300 {
				g := kind(rng)
				checkIsomorphsAgree(t, g, isomorph.Canonical(&g), 3)
			}
		})
	}
}

func TestCanonicalDoesNotAllocate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for name, kind := range kinds {
		g := kind(rng)
		if n := testing.AllocsPerRun(3, func() { isomorph.Canonical(&g) }); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func BenchmarkCanonical(b *testing.B) {
	run := func(name string, grids ...solver.Grid) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				isomorph.Canonical(&grids[i%len(grids)])
			}
		})
	}
	for name, kind := range kinds {
		rng := rand.New(rand.NewPCG(5, 6))
		grids := make([]solver.Grid, 2000)
		for i := range grids {
			grids[i] = kind(rng)
		}
		run(name, grids...)
	}
	for name, g := range symmetricGrids {
		run(name, g)
	}
}
