package reader

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errNoJSONRecord = errors.New("no puzzle found: a JSON record is a string of 81 cells or a 9x9 array, bare or directly in an object")

// detectJSON reports whether the file is JSON. Text that only starts with a
// bracket, such as "[Puzzle]" or a NumPy matrix, is left to the other layouts.
func detectJSON(head []byte, final bool, opts Options) (found finding, isJSON bool, err error) {
	start := passJSONSpace(head, 0)
	text := head[start:]
	if len(text) == 0 || text[0] != '[' && text[0] != '{' {
		return finding{}, false, nil
	}
	members, end, fault := splitMembers(nil, text)
	if errors.Is(fault, errTooDeep) {
		return finding{}, true, &lineError{0, fault}
	}
	if text[0] == '{' && opts.Column == "" {
		if err := refuseGridBesideList(members); err != nil {
			return finding{}, true, err
		}
	}
	document := func(f framing, sample [][]byte, start int) (finding, bool, error) {
		records, err := newJSONRecords(sample, opts)
		if err != nil {
			return finding{}, true, err
		}
		return finding{layout: jsonDocument{records, f}, start: start}, true, nil
	}
	oneLine := fault == nil && bytes.IndexByte(text[:end], '\n') < 0
	followed := fault == nil && bytes.HasPrefix(bytes.TrimSpace(text[end:]), text[:1])

	if text[0] == '[' {
		sample := sampleElements(text)
		// Lines such as ["id", "puzzle"] are records, not lists of them.
		if holdGrids(sample) && (!oneLine || !followed || sample[0][0] == '{' || len(sample) > maxLineGrids) {
			return document(arrayElements, sample, 0)
		}
	} else if at, sample := findWrapped(text, members); sample != nil && !followed && !startsObjectLines(text) {
		return document(wrappedElements, sample, start+at)
	}
	if fault == nil && !oneLine {
		if sample := sampleValues(text); holdGrids(sample) {
			return document(topLevelValues, sample, 0)
		}
	}
	if sample := sampleLines(wholeLines(text, final)); holdGrids(sample) {
		records, err := newJSONRecords(sample, opts)
		if err != nil {
			return finding{}, true, err
		}
		return finding{layout: jsonLines{jsonRecords: records}}, true, nil
	}

	inner := bytes.TrimLeft(text, "[ \t\r\n")
	surely := bytes.HasPrefix(inner, []byte("{")) && bytes.HasPrefix(bytes.TrimSpace(inner[1:]), []byte(`"`))
	switch unfinished := errors.Is(fault, errIncomplete); {
	case !final && (unfinished || surely) && len(head) <= maxRecordSize:
		return finding{}, true, nil
	case !surely:
		return finding{}, false, nil
	case unfinished && !final:
		return finding{}, true, &lineError{0, errRecordTooLong}
	case fault != nil:
		return finding{}, true, &lineError{0, fmt.Errorf("no puzzle found: %w", fault)}
	}
	if err := refuseOtherJSONSize(slices.Concat(sampleValues(text), sampleElements(text))); err != nil {
		return finding{}, true, err
	}
	return finding{}, true, errNoJSONRecord
}

// startsObjectLines recognises JSON Lines whose first line is damaged.
func startsObjectLines(text []byte) bool {
	first, rest := cutLine(text)
	return bytes.HasSuffix(trim(first), []byte("}")) && bytes.HasPrefix(rest, []byte("{"))
}

// sampleElements returns the first whole elements of the array that text starts with.
func sampleElements(text []byte) (sample [][]byte) {
	for at := 1; text[0] == '[' && len(sample) < sampleSize; at++ {
		at = passJSONSpace(text, at)
		end, err := valueEnd(text, at, 1)
		if err != nil || end == at {
			break
		}
		if sample, at = append(sample, text[at:end]), passJSONSpace(text, end); at == len(text) || text[at] != ',' {
			break
		}
	}
	return sample
}

func sampleValues(text []byte) (sample [][]byte) {
	for len(sample) < sampleSize {
		text = bytes.TrimLeft(text, ", \t\r\n")
		end, err := valueEnd(text, 0, 0)
		if err != nil || end == 0 {
			break
		}
		sample, text = append(sample, text[:end]), text[end:]
	}
	return sample
}

// sampleLines leaves out indented lines, which are parts of a larger value.
func sampleLines(text []byte) (sample [][]byte) {
	for line := range bytes.Lines(text) {
		if line[0] == '{' || line[0] == '[' {
			if sample = append(sample, withoutComma(trim(line))); len(sample) == sampleSize {
				break
			}
		}
	}
	return sample
}

// findWrapped looks in an object that is no record itself for an array of records.
func findWrapped(text []byte, members []member) (at int, sample [][]byte) {
	for _, m := range members {
		if len(m.value) == 0 {
			break
		}
		if elements := sampleElements(m.value); holdGrids(elements) {
			// The value is a slice of text.
			if place := cap(text) - cap(m.value); sample == nil && !holdsPuzzle(text[:place]) {
				at, sample = place, elements
			}
		} else if shapeOfJSON(m.value) != absent {
			return 0, nil
		}
	}
	return at, sample
}

// shapeOfJSON also takes a value that is invalid or cut short, which is no grid.
func shapeOfJSON(value []byte) shape {
	if len(value) < 2 || !isValidValue(value) {
		return absent
	}
	cells, _, isBoard := gridText(value, new([]byte))
	if !isBoard {
		return absent
	}
	return readValue(cells, new([]slot)).shape
}

// refuseGridBesideList fails if an object could be one record or a list of them.
// Its keys settle that only if the grid's names a puzzle and the list's does not.
func refuseGridBesideList(members []member) error {
	var grid, list string
	for i, m := range members {
		if len(m.value) < 2 {
			continue
		}
		key := string(keyOf(m, i, new([]byte)))
		if shapeOfJSON(m.value) >= whole {
			if grid == "" || namesPuzzle(key) {
				grid = key
			}
			continue
		}
		if holdBlanks(sampleElements(m.value)) && (list == "" || namesPuzzle(key)) {
			list = key
		}
	}
	if grid == "" || list == "" || namesPuzzle(grid) && !namesPuzzle(list) {
		return nil
	}
	return fmt.Errorf("the object has a grid in %[1]s and a list of puzzles in %[2]s; remove the grid to read the list, or read the grid with --column",
		quote([]byte(grid)), quote([]byte(list)))
}

// holdBlanks reports whether any of the values holds a whole grid that is not yet solved.
func holdBlanks(sample [][]byte) (found bool) {
	var slots []slot
	eachValue(sample, func(_ int, _, text []byte) {
		s := readValue(text, &slots)
		found = found || s.shape >= whole && s.hasBlanks(text)
	})
	return found
}

// eachValue calls visit with the grid text of each member of the valid records.
// The key of a bare grid is nil.
func eachValue(sample [][]byte, visit func(record int, key, text []byte)) {
	var s scratch
	for record, text := range sample {
		members, bare, err := splitRecord(text, &s)
		for i, m := range members {
			if err != nil {
				break
			}
			var key []byte
			if !bare {
				key = keyOf(m, i, new([]byte))
			}
			cells, _, isBoard := gridText(m.value, &s.text)
			if !isBoard {
				cells = nil
			}
			visit(record, key, cells)
		}
	}
}

// holdGrids reports whether any of the values is a record, if only a damaged one.
func holdGrids(sample [][]byte) (found bool) {
	var slots []slot
	eachValue(sample, func(_ int, key, text []byte) {
		found = found || readValue(text, &slots).shape != absent || string(key) == "puzzle" && string(text) == "null"
	})
	return found
}

func refuseOtherJSONSize(sample [][]byte) error {
	var values [][]byte
	eachValue(sample, func(_ int, _, text []byte) {
		if couldBeAnyGrid(text) {
			values = append(values, bytes.ReplaceAll(text, []byte("?"), []byte("A")))
		}
	})
	return refuseOtherSize(values)
}

func newJSONRecords(sample [][]byte, opts Options) (*jsonRecords, error) {
	if err := refuseOtherJSONSize(sample); err != nil {
		return nil, err
	}
	j := &jsonRecords{opts: opts, index: map[string]int{}}
	var columns, withGrids []*column
	eachValue(sample, func(record int, key, text []byte) {
		if key == nil {
			return
		}
		i, ok := j.index[string(key)]
		if !ok {
			// A grid's key in another letter case is the same column, unless one record has both.
			i = slices.IndexFunc(withGrids, func(c *column) bool { return c.lastSeen < record && strings.EqualFold(c.name, view(key)) })
			if ok = i >= 0; ok {
				i = withGrids[i].number - 1
			}
		}
		if !ok {
			i, j.index[string(key)] = len(columns), len(columns)
			j.keys = append(j.keys, string(key))
			columns = append(columns, &column{name: string(key), number: i + 1})
		}
		c := columns[i]
		had := c.attempts
		if c.see(record, text); had == 0 && c.attempts > 0 {
			withGrids = append(withGrids, c)
		}
	})
	if !slices.ContainsFunc(columns, func(c *column) bool { return c.attempts > 0 || namesPuzzle(c.name) }) {
		// The grids are bare. This is where an object among them should have its own.
		j.keys, j.index = []string{"puzzle"}, nil
		columns = []*column{{name: "puzzle", number: 1, attempts: 1}}
	}
	var err error
	if j.roles, err = assignRoles(columns, len(sample), opts); err != nil {
		return nil, err
	}
	j.names, j.kept = j.keptNames(columns)
	return j, nil
}
