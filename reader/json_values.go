package reader

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/parquet-go/jsonlite"
)

const maxJSONDepth = 32

var (
	errTooDeep     = errors.New("JSON is nested deeper than the limit of 32 levels")
	errInvalidJSON = errors.New("not valid JSON")
	errIncomplete  = errors.New("the JSON is cut short")
)

// view lends text to a library that takes strings. Nothing may keep the result.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

func isJSONSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func passJSONSpace(text []byte, i int) int {
	for i < len(text) && isJSONSpace(text[i]) {
		i++
	}
	return i
}

// valueEnd returns where the value at text[i] ends, which lies in depth
// containers. It follows only quotes and brackets, and leaves the rest to the
// library. A number that the text ends with is incomplete.
func valueEnd(text []byte, i, depth int) (int, error) {
	for outer := depth; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			if i = stringEnd(text, i+1); i < 0 {
				return 0, errIncomplete
			}
		case c == '[' || c == '{':
			if depth++; depth > maxJSONDepth {
				return 0, errTooDeep
			}
			continue
		case depth > outer && (c == ']' || c == '}'):
			depth--
		case depth == outer && (c == ']' || c == '}' || c == ',' || c == ':' || isJSONSpace(c)):
			return i, nil
		default:
			continue
		}
		if depth == outer {
			return i + 1, nil
		}
	}
	return 0, errIncomplete
}

// stringEnd returns the place of the first quote from i on that is not escaped, or -1.
func stringEnd(text []byte, i int) int {
	for ; ; i++ {
		skip := bytes.IndexByte(text[i:], '"')
		if skip < 0 {
			return -1
		}
		i += skip
		escapes := 0
		for text[i-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return i
		}
	}
}

// member is a value in a JSON record.
type member struct {
	key   []byte // still quoted; nil outside an object
	value []byte
}

// splitMembers appends the members of the object, or the elements of the array,
// that text starts with, and returns where that ends. After an error it returns
// those before the fault, and last a member whose value is all the rest.
func splitMembers(dst []member, text []byte) (_ []member, end int, err error) {
	closer := text[0] + 2 // in ASCII, for both kinds of bracket
	i := passJSONSpace(text, 1)
	for i < len(text) && text[i] != closer {
		var m member
		if closer == '}' {
			if end, err = valueEnd(text, i, 1); err != nil {
				return dst, 0, err
			}
			m.key, i = text[i:end], passJSONSpace(text, end)
			if i == len(text) {
				break
			} else if text[i] != ':' || !bytes.HasPrefix(m.key, []byte{'"'}) {
				return dst, 0, errInvalidJSON
			}
			i = passJSONSpace(text, i+1)
		}
		if end, err = valueEnd(text, i, 1); err != nil {
			m.value = text[i:]
			return append(dst, m), 0, err
		}
		if m.value = text[i:end]; !isValidValue(m.value) {
			return append(dst, m), 0, errInvalidJSON
		}
		dst = append(dst, m)
		if i = passJSONSpace(text, end); i < len(text) && text[i] == ',' {
			i = passJSONSpace(text, i+1)
		} else if i < len(text) && text[i] != closer {
			return dst, 0, errInvalidJSON
		}
	}
	if i == len(text) {
		return dst, 0, errIncomplete
	}
	return dst, i + 1, nil
}

func isValidValue(value []byte) bool {
	if len(value) > 0 && value[0] == '"' && bytes.IndexByte(value, '\\') < 0 {
		// A line end inside shows that a quote was lost.
		return bytes.IndexByte(value, '\n') < 0
	}
	return jsonlite.Valid(view(value)) || isPythonNumber(value)
}

// isPythonNumber recognises what Python's json module writes beyond the standard.
func isPythonNumber(value []byte) bool {
	return string(value) == "NaN" || string(bytes.TrimPrefix(value, []byte("-"))) == "Infinity"
}

// unquote returns the text of a JSON string, in the memory of buf if it has escapes.
func unquote(quoted []byte, buf *[]byte) []byte {
	if bytes.IndexByte(quoted, '\\') >= 0 {
		if text, err := jsonlite.AppendUnquote((*buf)[:0], view(quoted)); err == nil {
			*buf = text
			return text
		}
	}
	return quoted[1 : len(quoted)-1]
}

// gridText returns a value as the text of a grid. An array gives a character
// for each cell, and a cause unless it is 81 cells or nine rows of nine. It is
// no board at all if it holds objects, long strings or other boards.
func gridText(value []byte, buf *[]byte) (text []byte, cause string, isBoard bool) {
	if value[0] == '"' {
		return unquote(value, buf), "", true
	} else if value[0] != '[' {
		return value, "", value[0] != '{'
	}
	text = (*buf)[:0]
	depth, rows, rowStart := 0, 0, 0
	endRow := func() {
		if rows++; len(text)-rowStart != 9 && cause == "" {
			cause = fmt.Sprintf("row %d of the array has %s", rows, plural(len(text)-rowStart, "cell"))
		}
		rowStart = len(text)
	}
	tokens := jsonlite.Tokenize(view(value))
	for token, ok := tokens.Next(); ok; token, ok = tokens.Next() {
		switch {
		case token == ",":
		case token == "[":
			depth++
		case token == "]":
			if depth--; depth == 1 {
				endRow()
			}
		case token == "{" || depth > 2 || len(token) >= attemptCells || depth == 2 && len(text)-rowStart >= attemptCells:
			return value, "", false
		case depth == 1 && len(token) > len(`"null"`) && token[0] == '"':
			text = append(text, strings.ReplaceAll(token[1:len(token)-1], " ", "")...)
			endRow()
		default:
			cell, ok := boardCell(token)
			if text = append(text, cell); !ok && cause == "" {
				cause = fmt.Sprintf("%s at cell %d is neither a digit nor a blank", quote([]byte(token)), len(text))
			}
		}
	}
	if *buf = text; cause == "" && rows > 0 && (rows != 9 || len(text) != gridCells) {
		cause = fmt.Sprintf("an array of %s and %s", plural(rows, "row"), plural(len(text), "cell"))
	}
	return text, cause, true
}

func boardCell(token string) (cell byte, ok bool) {
	if len(token) > 1 {
		token = strings.TrimSuffix(strings.Trim(token, `" `), ".0")
	}
	switch {
	case len(token) == 1 && is(token[0], cellClass):
		return token[0], true
	case token == "" || token == "null":
		return '0', true
	}
	return '?', false
}
