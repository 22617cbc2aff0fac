package reader

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// jsonRecords reads records that are JSON values, however the file frames them.
type jsonRecords struct {
	roles
	opts  Options
	keys  []string       // of each column, as in the file
	index map[string]int // from key to column
	names []string
	kept  []string
}

func (j *jsonRecords) columns() []string { return j.kept }

// splitRecord returns the members of a record. A bare grid is its own only member.
func splitRecord(record []byte, s *scratch) (_ []member, bare bool, err error) {
	end := len(record)
	s.members = s.members[:0]
	if record[0] == '{' || record[0] == '[' {
		s.members, end, err = splitMembers(s.members, record)
	} else if !isValidValue(record) || record[0] == '"' && stringEnd(record, 1) != end-1 {
		err = errInvalidJSON
	}
	if err == nil && end < len(record) {
		err = errInvalidJSON
	}
	if err != nil || record[0] == '{' {
		return s.members, false, err
	}
	if _, _, bare = gridText(record, &s.text); bare {
		s.members = append(s.members[:0], member{value: record})
	}
	return s.members, bare, nil
}

// keyOf returns the key of the i-th member, or a name for its place in an array.
func keyOf(m member, i int, buf *[]byte) []byte {
	if m.key == nil {
		return []byte(unnamed(i))
	}
	return unquote(m.key, buf)
}

// columnOf returns the column that a key belongs to, or -1.
func (j *jsonRecords) columnOf(key []byte, i int) int {
	if i < len(j.keys) && string(key) == j.keys[i] {
		return i
	}
	if column, ok := j.index[string(key)]; ok {
		return column
	}
	for _, column := range [2]int{j.puzzle, j.answer} {
		if column >= 0 && strings.EqualFold(view(key), j.keys[column]) {
			return column
		}
	}
	return -1
}

// parseRecord adds nothing if the record is not JSON, and returns the reason.
func (j *jsonRecords) parseRecord(record []byte, line int64, into *Batch) error {
	s := &into.scratch
	members, bare, err := splitRecord(record, s)
	if err != nil {
		return err
	}
	if bare {
		addJSONPuzzle(record, line, into)
		return nil
	}
	var puzzle, answer []byte
	puzzles := 0
	for i, m := range members {
		if column := j.columnOf(keyOf(m, i, &s.text), i); column == j.puzzle {
			puzzle = m.value
			puzzles++
		} else if column == j.answer && column >= 0 {
			answer = m.value
		}
	}
	if puzzles == 1 {
		addJSONPuzzle(puzzle, line, into)
	} else if key := quote([]byte(j.keys[j.puzzle])); puzzles == 0 {
		into.addFault(line, "the record has no "+key)
	} else {
		into.addFault(line, "the record has "+key+" more than once")
	}
	if j.opts.Answers && j.answer >= 0 {
		cause := ""
		if answer != nil {
			answer, cause, _ = gridText(answer, &s.text)
		}
		j.storeBoardAnswer(into, answer, cause, record)
	}
	if j.opts.Keep {
		j.keepMembers(members, into)
	}
	return nil
}

func addJSONPuzzle(value []byte, line int64, into *Batch) {
	switch text, cause, isBoard := gridText(value, &into.scratch.text); {
	case !isBoard:
		into.addFault(line, "no puzzle in "+quote(value))
	case cause != "":
		into.addFault(line, cause)
	default:
		into.addValue(line, text)
	}
}

func (j *jsonRecords) keepMembers(members []member, into *Batch) {
	buf := &into.scratch.text
	for i, m := range members {
		var name string
		key := keyOf(m, i, buf)
		switch column := j.columnOf(key, i); {
		case column < 0 && len(key) == 0:
			name = unnamed(i)
		case column < 0:
			name = string(key)
		case column == j.puzzle || column == j.answer:
			continue
		default:
			name = j.names[column]
		}
		switch m.value[0] {
		case '"':
			into.keep(name, unquote(m.value, buf), false)
		case '[', '{':
			compact := bytes.NewBuffer((*buf)[:0])
			if json.Compact(compact, m.value) != nil {
				into.keep(name, m.value, false)
				continue
			}
			*buf = compact.Bytes()
			into.keep(name, *buf, true)
		default:
			into.keep(name, m.value, !isPythonNumber(m.value))
		}
	}
}

// jsonLines is the layout with a JSON value on each line. A line that is not
// JSON spoils no other.
type jsonLines struct {
	byLine
	*jsonRecords
}

func (j jsonLines) parse(b *Block, into *Batch) error {
	for number, text := b.position.Line, b.text; len(text) > 0; number++ {
		var line []byte
		line, text = cutLine(text)
		if line = trim(line); isIgnored(line) {
			into.Warnings = warnOfComment(into.Warnings, number, line)
		} else if err := j.parseRecord(withoutComma(line), number, into); errors.Is(err, errTooDeep) {
			return &lineError{number, err}
		} else if err != nil {
			into.addFault(number, fmt.Sprintf("%v: %s", err, quote(line)))
		}
	}
	return nil
}

func withoutComma(line []byte) []byte {
	if n := len(line) - 1; n > 0 && line[n] == ',' {
		return bytes.TrimSpace(line[:n])
	}
	return line
}
