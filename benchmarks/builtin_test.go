package benchmarks

import (
	"bytes"
	"os"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/isomorph"
	"github.com/gridmill/gridmill/solver/logic"
)

func TestEmbeddedSetsAreUniqueAndDistinct(t *testing.T) {
	for _, builtIn := range []builtIn{deepSet, adversarialSet} {
		s := builtIn.whole(t)
		check(t, s.classify(t.Context(), solver.KernelAuto))
		forms := map[solver.Grid]bool{}
		for i := range s.puzzles {
			forms[isomorph.Canonical(&s.puzzles[i])] = true
		}
		if s.Unique != builtIn.size || len(forms) != builtIn.size {
			t.Errorf("%s: %d unique and %d distinct of %d", s.Name, s.Unique, len(forms), builtIn.size)
		}
	}
}

func TestDeepSetIsDeep(t *testing.T) {
	puzzles := deepSet.whole(t).puzzles
	for i, solution := range solutionsOf(t, puzzles) {
		if tier := logic.Grade(&puzzles[i], &solution); tier != logic.Deep {
			t.Fatalf("puzzle %d is %s", i+1, tier)
		}
	}
}

func TestSampleIsTheMinimalSet(t *testing.T) {
	decoder := must(zstd.NewReader(nil))
	defer decoder.Close()
	if !bytes.Equal(must(decoder.DecodeAll(must(os.ReadFile("sample.txt.zst")), nil)), minimalSet.whole(t).lines()) {
		t.Error("they differ")
	}
}
