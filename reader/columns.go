package reader

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/solver"
)

// sampleSize is how many records settle which column is which.
const sampleSize = 32

// Names that headers use, as foldName leaves them. The first group of each is
// beyond doubt; the second counts only for a column that holds grids.
var (
	puzzleNames = [2][]string{
		{"puzzle", "puzzles", "quiz", "quizzes", "question", "questions"},
		{"problem", "problems", "input", "inputs", "unsolved", "initial", "start", "givens", "clues", "mission", "task"},
	}
	answerNames = [2][]string{
		{"solution", "solutions", "answer", "answers"},
		{"solved", "output", "outputs", "target", "targets", "label", "labels", "completed", "result"},
	}
)

func foldName(name string) string {
	return strings.ToLower(strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

func namesPuzzle(name string) bool { return slices.Contains(puzzleNames[0], foldName(name)) }

// column gathers what the sampled records hold in one place.
type column struct {
	name   string // empty if the file gives none
	number int    // what --column calls it

	attempts   int // values that are or were grids
	open, full int // those with blanks, and those without
	short      int // values like a count or a flag
	lastSeen   int // the last record that had the column
	grids      map[int]solver.Grid
}

// see notes the value that a record has in the column.
func (c *column) see(record int, text []byte) {
	c.lastSeen = record
	s := readValue(text, new([]slot))
	if s.shape == absent {
		if _, err := strconv.ParseBool(string(text)); err == nil || len(text) > 0 && len(text) < 10 && count(text, digitClass) == len(text) {
			c.short++
		}
		return
	}
	c.attempts++
	if s.hasBlanks(text) {
		c.open++
	} else if !isSpreadsheetNumber(text) {
		c.full++
	}
	if s.shape == whole {
		if c.grids == nil {
			c.grids = map[int]solver.Grid{}
		}
		c.grids[record] = s.grid
	}
}

func (c *column) isNamed(names []string) bool { return slices.Contains(names, foldName(c.name)) }

func (c *column) String() string {
	if c.name == "" {
		return strconv.Itoa(c.number)
	}
	return quote([]byte(c.name))
}

// roles is which column holds what, settled once for a file.
type roles struct {
	puzzle, answer int  // answer is -1 if there is none
	answersDue     bool // most records store an answer, so one that does not has lost it
}

// assignRoles goes by the options, else by the names, else by which column has
// blanks. It fails rather than guess.
func assignRoles(columns []*column, records int, opts Options) (roles, error) {
	puzzle, errPuzzle := findColumn(columns, opts.Column, "--column")
	answer, errAnswer := findColumn(columns, opts.AnswerColumn, "--answer-column")
	err := errors.Join(errPuzzle, errAnswer)
	if err == nil && puzzle == nil {
		puzzle, err = choosePuzzle(where(columns, func(c *column) bool { return c != answer }))
	}
	if err == nil && answer == nil {
		answer, err = chooseAnswer(where(columns, func(c *column) bool { return c != puzzle }), opts.Answers)
	}
	if err != nil {
		return roles{}, err
	}
	if puzzle == answer {
		return roles{}, errors.New("--column and --answer-column name the same column")
	}
	due := answer != nil && (opts.AnswerColumn != "" || 2*answer.attempts >= records)
	return roles{slices.Index(columns, puzzle), slices.Index(columns, answer), due}, nil
}

func where(columns []*column, test func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !test(c) })
}

// findColumn returns the column that a flag asks for, or nil if it is not set.
func findColumn(columns []*column, wanted, flag string) (*column, error) {
	if wanted == "" {
		return nil, nil
	}
	for _, matches := range []func(*column) bool{
		func(c *column) bool { return strconv.Itoa(c.number) == wanted },
		func(c *column) bool { return c.name == wanted },
		func(c *column) bool { return strings.EqualFold(c.name, strings.TrimSpace(wanted)) },
	} {
		if i := slices.IndexFunc(columns, matches); i >= 0 {
			return columns[i], nil
		}
	}
	return nil, fmt.Errorf("%s %q: there is no such column; choose from %s", flag, wanted, list(columns))
}

func list(columns []*column) string {
	const most = 12
	var names []string
	for _, c := range columns[:min(len(columns), most)] {
		names = append(names, c.String())
	}
	if len(columns) > most {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}

var errNoGridColumn = errors.New("no puzzle found: no column holds 81 cells")

func choosePuzzle(columns []*column) (*column, error) {
	grids := where(columns, func(c *column) bool { return c.attempts > 0 })
	unclaimed := where(grids, func(c *column) bool {
		return !c.isNamed(answerNames[0]) && !c.isNamed(answerNames[1]) && foldName(c.name) != "canonical"
	})
	for _, found := range [][]*column{
		where(grids, func(c *column) bool { return c.name == "puzzle" }),
		where(grids, func(c *column) bool { return c.isNamed(puzzleNames[0]) }),
		where(grids, func(c *column) bool { return c.isNamed(puzzleNames[1]) }),
		where(unclaimed, func(c *column) bool { return c.open > c.full }),
		// These puzzles are damaged past telling, and the answers must not stand in.
		where(unclaimed, func(c *column) bool { return c.open == c.full }),
		where(columns, func(c *column) bool { return c.isNamed(puzzleNames[0]) }),
		where(unclaimed, func(c *column) bool { return c.open > 0 }),
		unclaimed,
		grids,
	} {
		if found = commonest(found); len(found) == 0 {
			continue
		}
		for _, c := range found {
			if !slices.ContainsFunc(found, func(other *column) bool { return other != c && !other.derivesFrom(c) }) {
				return c, nil
			}
		}
		return nil, fmt.Errorf("columns %s all hold grids; say with --column which is the puzzle", list(found))
	}
	return nil, errNoGridColumn
}

// commonest leaves out columns that hold a grid only now and then, as a note or
// a misspelt key may.
func commonest(columns []*column) []*column {
	most := 0
	for _, c := range columns {
		most = max(most, c.attempts)
	}
	return where(columns, func(c *column) bool { return 2*c.attempts > most || most == 0 })
}

// derivesFrom reports whether each intact grid of c is a copy of the other
// column's, or could be its canonical form, which gridmill writes with no header
// in text.
func (c *column) derivesFrom(other *column) bool {
	compared := 0
	for record, g := range c.grids {
		if source, ok := other.grids[record]; ok {
			if compared++; g != source && !couldBeCanonical(&g, &source) {
				return false
			}
		}
	}
	return compared > 0 || len(c.grids)+len(other.grids) == 0
}

// couldBeCanonical tests what is cheap to know of the smallest isomorph: it is
// no larger, its digits first appear in order, and they are as frequent as the source's.
func couldBeCanonical(g, source *solver.Grid) bool {
	var highest uint8
	var ours, theirs [10]int
	for i, digit := range g {
		if digit > highest+1 {
			return false
		}
		highest = max(highest, digit)
		ours[digit]++
		theirs[source[i]]++
	}
	slices.Sort(ours[1:])
	slices.Sort(theirs[1:])
	return ours == theirs && bytes.Compare(g[:], source[:]) <= 0
}

func chooseAnswer(columns []*column, needed bool) (*column, error) {
	for _, found := range [][]*column{
		where(columns, func(c *column) bool { return c.attempts > 0 && c.name == "solution" }),
		where(columns, func(c *column) bool { return c.attempts > 0 && c.isNamed(answerNames[0]) }),
		where(columns, func(c *column) bool { return c.attempts > 0 && c.isNamed(answerNames[1]) }),
		where(columns, func(c *column) bool { return c.attempts > 0 && c.full >= c.open && foldName(c.name) != "canonical" }),
		// A column "solutions" of small numbers is a count.
		where(columns, func(c *column) bool { return c.short == 0 && c.isNamed(answerNames[0]) }),
	} {
		if found = commonest(found); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 && needed {
			return nil, fmt.Errorf("columns %s could each be the answer; say which with --answer-column", list(found))
		} else if len(found) > 1 {
			break
		}
	}
	return nil, nil
}

// keptNames returns a unique name for each column, and those that are kept.
func (r roles) keptNames(columns []*column) (all, kept []string) {
	taken := map[string]bool{}
	for i, c := range columns {
		name := c.name
		if name == "" {
			name = unnamed(i)
		}
		for n, base := i+1, name; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		taken[name] = true
		if all = append(all, name); i != r.puzzle && i != r.answer {
			kept = append(kept, name)
		}
	}
	return all, kept
}

func unnamed(index int) string { return "column_" + strconv.Itoa(index+1) }

// storeAnswer gives the last record the answer in text. An empty one is a fault
// only where answers are due and the record has no status that explains it.
func (r roles) storeAnswer(into *Batch, text, record []byte) {
	if !isEmptyValue(text) {
		into.setAnswer(text)
		return
	}
	excused := func(status string) bool { return bytes.Contains(record, []byte(status)) }
	if r.answersDue && !slices.ContainsFunc([]string{"unsolvable", "multiple", "gave-up", "malformed"}, excused) {
		*into.answer() = Answer{Stored: true, Damage: diagnose(nil, "answer"), Missing: true}
	}
}

// storeBoardAnswer takes the text and cause that gridText made of a value.
func (r roles) storeBoardAnswer(into *Batch, text []byte, cause string, record []byte) {
	if cause != "" {
		*into.answer() = Answer{Stored: true, Damage: cause}
	} else {
		r.storeAnswer(into, text, record)
	}
}
