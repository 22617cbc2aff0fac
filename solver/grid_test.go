package solver_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/testgrids"
)

func TestEveryByteInEveryCell(t *testing.T) {
	for cell := range 81 {
		for c := range 256 {
			text := [81]byte(bytes.Repeat([]byte("7"), 81))
			text[cell] = byte(c)
			var g solver.Grid
			want := max(strings.IndexByte("0123456789", byte(c)), 0)
			isCell := strings.IndexByte("0123456789._xX*", byte(c)) >= 0
			if ok := g.SetText(&text); ok != isCell || ok && (int(g[cell]) != want || g.Clues() != 80+min(want, 1)) {
				t.Fatalf("byte %#x in cell %d: %v, %v", c, cell, ok, g)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	puzzle := testgrids.Sparse(rand.New(rand.NewPCG(1, 1)), 30).String()
	for _, seed := range []string{puzzle, puzzle[1:], puzzle + "0", "é" + puzzle[2:], ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := solver.Parse(text)
		want := strings.NewReplacer(".", "0", "_", "0", "x", "0", "X", "0", "*", "0").Replace(text)
		if valid := len(want) == 81 && strings.Trim(want, "0123456789") == ""; valid == errors.Is(err, solver.ErrMalformed) {
			t.Fatalf("%q: %v", text, err)
		}
		if err == nil && (string(g.Append([]byte(">"), '0')) != ">"+want || g.String() != strings.ReplaceAll(want, "0", ".")) {
			t.Fatalf("%q came back as %v", text, g)
		}
	})
}

func TestCheckNamesTheFault(t *testing.T) {
	var solution solver.Grid
	for i := range solution {
		solution[i] = uint8((i/9*3+i/27+i%9)%9 + 1)
	}
	var latin solver.Grid // right in rows and columns only
	for i := range latin {
		latin[i] = uint8((i/9+i%9)%9 + 1)
	}
	with := func(changes map[int]uint8) solver.Grid {
		g := solution
		for i, digit := range changes {
			g[i] = digit
		}
		return g
	}
	puzzle := solver.Grid{15: solution[15]}
	for want, answer := range map[string]solver.Grid{
		"the answer has no digit at r9c9":      with(map[int]uint8{80: 0}),
		"the answer has no digit at r1c1":      with(map[int]uint8{0: 33}),
		"the answer changes the given at r2c7": with(map[int]uint8{15: 5}),
		"the answer has two 2s in row 1":       with(map[int]uint8{0: 2}),
		"the answer has two 2s in column 1":    with(map[int]uint8{0: 2, 1: 1}),
	} {
		if err := solver.Check(puzzle, answer); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := solver.Check(solver.Grid{}, latin); err == nil || err.Error() != "the answer has two 2s in box 1" {
		t.Errorf("Latin square: %v", err)
	}
	marks := puzzle.Pencilmarks()
	if err := errors.Join(solver.Check(puzzle, solution), marks.Check(solution)); err != nil {
		t.Error(err)
	}
	if marks[0] = 2; marks.Check(solution) == nil {
		t.Error("a digit outside the pencilmarks passed")
	}
}

func TestSolveBoardLeavesBadBoardsAlone(t *testing.T) {
	board := func(firstRow string) [][]byte {
		return bytes.Fields([]byte(firstRow + strings.Repeat(" .........", 8)))
	}
	for firstRow, want := range map[string]solver.Status{
		"1.......1": solver.Unsolvable, "1.......": solver.Malformed, "1.......a": solver.Malformed, "": solver.Malformed,
	} {
		b := board(firstRow)
		status, err := solver.SolveBoard(b)
		if status != want || (err != nil) != (want == solver.Malformed) || !bytes.Equal(bytes.Join(b, nil), bytes.Join(board(firstRow), nil)) {
			t.Errorf("%q: %v, %v, %s", firstRow, status, err, b)
		}
	}
}
