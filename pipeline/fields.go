package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/isomorph"
	"github.com/gridmill/gridmill/solver/logic"
	"github.com/gridmill/gridmill/writer"
)

// A field is a value that a row can hold.
type field struct {
	name     string
	kind     writer.Kind
	needs    need
	searched bool // it needs the record's result
	write    func(w *worker, r *row)
}

// A need says which rows have a value for a field. The others get null.
type need uint8

const (
	needsNothing need = iota
	needsInput        // read, not made
	needsPuzzle       // not malformed
	needsGrid         // neither malformed nor pencilmarks
)

var (
	fileField = &field{name: "file", needs: needsInput, write: func(w *worker, _ *row) {
		w.out.Text(w.run.names[w.task.input])
	}}
	lineField = &field{name: "line", kind: writer.Int, needs: needsInput, write: func(w *worker, r *row) {
		w.out.Int(w.batch.Lines[r.record])
	}}
	indexField = &field{name: "index", kind: writer.Int, write: func(w *worker, r *row) {
		w.out.Int(w.index + int64(r.record) + 1)
	}}
	puzzleField = &field{name: "puzzle", needs: needsPuzzle, write: func(w *worker, r *row) {
		if r.marks != nil {
			w.out.Pencilmarks(r.marks)
		} else {
			w.out.Grid(r.puzzle)
		}
	}}
	solutionField = &field{name: "solution", needs: needsPuzzle, searched: true, write: func(w *worker, r *row) {
		if r.result.Status == solver.Unique || r.anySolution {
			w.out.Grid(&r.result.Solution)
		} else {
			w.out.Null()
		}
	}}
	statusField = &field{name: "status", searched: true, write: func(w *worker, r *row) {
		w.out.Word(r.result.Status.String())
	}}
	cluesField = &field{name: "clues", kind: writer.Int, needs: needsGrid, write: func(w *worker, r *row) {
		w.out.Int(int64(r.puzzle.Clues()))
	}}
	countField = &field{name: "count", kind: writer.Int, needs: needsPuzzle, searched: true, write: func(w *worker, r *row) {
		w.out.Int(int64(r.result.Count))
	}}
	cappedField = &field{name: "capped", kind: writer.Bool, needs: needsPuzzle, searched: true, write: func(w *worker, r *row) {
		w.out.Bool(w.capped(r))
	}}
	guessesField = &field{name: "guesses", kind: writer.Int, needs: needsPuzzle, searched: true, write: func(w *worker, r *row) {
		if r.derived {
			w.out.Int(int64(solver.Solve(*r.puzzle).Guesses))
		} else {
			w.out.Int(int64(r.result.Guesses))
		}
	}}
	tierField = &field{name: "tier", needs: needsGrid, searched: true, write: func(w *worker, r *row) {
		if r.result.Status != solver.Unique {
			w.out.Null()
			return
		}
		if r.tier == 0 {
			r.tier = logic.Grade(r.puzzle, &r.result.Solution)
		}
		w.task.tally.tiers[r.tier]++
		w.out.Word(r.tier.String())
	}}
	canonicalField = &field{name: "canonical", needs: needsGrid, write: func(w *worker, r *row) {
		r.scratch = isomorph.Canonical(r.puzzle)
		w.out.Grid(&r.scratch)
	}}

	commonFields = []*field{
		fileField, lineField, indexField, puzzleField, solutionField, statusField,
		cluesField, countField, cappedField, guessesField, tierField, canonicalField,
	}

	// The defaults of the jobs that make or select puzzles.
	puzzleOnly        = []*field{puzzleField}
	puzzleAndSolution = []*field{puzzleField, solutionField}
)

func (w *worker) capped(r *row) bool {
	if limit := w.run.plan.search.Limit; limit != 0 {
		return r.result.Count == limit
	}
	return r.result.Status == solver.Multiple
}

func fieldNames(fields []*field) (names []string) {
	for _, f := range fields {
		names = append(names, f.name)
	}
	return names
}

func chooseFields(p *plan, cfg *Config) (chosen []*field, err error) {
	switch {
	case len(cfg.Fields) == 0 && cfg.Format == writer.Text && p.textFields != nil:
		return p.textFields, nil
	case len(cfg.Fields) == 0:
		return p.fields, nil
	}
	offered := slices.Concat(commonFields, p.extraFields)
	names := fieldNames(offered)
	for _, name := range cfg.Fields {
		i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return nil, fmt.Errorf("%s has no field %q; it has %s", p.name, name, strings.Join(names, ", "))
		}
		if slices.Contains(chosen, offered[i]) {
			return nil, fmt.Errorf("the field %s is asked for twice", names[i])
		}
		chosen = append(chosen, offered[i])
	}
	return chosen, nil
}
