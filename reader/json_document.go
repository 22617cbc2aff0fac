package reader

import (
	"bytes"
	"errors"
	"fmt"
)

// jsonDocument is the layout whose records are JSON values that pay no heed to
// line ends. Invalid JSON is fatal here, as it hides where records end.
type jsonDocument struct {
	*jsonRecords
	framing framing
}

type framing uint8

const (
	topLevelValues framing = iota
	arrayElements
	wrappedElements // of an array in an object; the first block starts at that array
)

// Where a block of a document starts.
const (
	outsideArray = iota
	beforeElement
	afterElement
	afterWrapped
	pastDocument
)

func (j jsonDocument) parse(b *Block, into *Batch) error {
	for i := range b.items {
		it := &b.items[i]
		if err := j.parseRecord(b.text[it.start:it.end], it.line, into); err != nil {
			return invalidAt(it.line, b.text[it.start:it.end])
		}
	}
	return nil
}

func invalidAt(line int64, text []byte) error {
	return &lineError{line, fmt.Errorf("%w: %s", errInvalidJSON, quote(text))}
}

func (j jsonDocument) cut(b *Block, text []byte, final bool) (int, error) {
	line, at := b.position.Line, 0
	advance := func(to int) { line, at = line+countLines(text[at:to]), to }
	for len(b.items) < b.maxRecords {
		if b.endState == afterWrapped {
			if !final {
				return at, nil
			}
			b.endState = pastDocument
			return len(text), checkWrapperEnd(text[at:], line)
		}
		if advance(passJSONSpace(text, at)); at == len(text) {
			if final && b.endState != outsideArray && b.endState != pastDocument {
				return 0, &lineError{line, fmt.Errorf("%w: its array is never closed", errIncomplete)}
			}
			break
		}
		switch c, state := text[at], b.endState; {
		case c == '#' || c == '/' || c == byteOrderMark[0]:
			comment, rest := cutLine(text[at:])
			if bytes.HasPrefix(comment, []byte(byteOrderMark)) {
				at += len(byteOrderMark)
				continue
			} else if len(rest) == 0 && !final {
				return at, nil
			} else if !isIgnored(comment) {
				return 0, invalidAt(line, comment)
			}
			b.warnings = warnOfComment(b.warnings, line, comment)
			advance(len(text) - len(rest))
		case c == '[' && state == outsideArray && j.framing != topLevelValues, c == ',' && state == afterElement:
			b.endState, at = beforeElement, at+1
		case c == ',' && j.framing == topLevelValues:
			at++
		case c == ']' && state != outsideArray:
			if b.endState, at = outsideArray, at+1; j.framing == wrappedElements {
				b.endState = afterWrapped
			}
		case state == beforeElement || j.framing == topLevelValues:
			end, err := valueEnd(text, at, int(j.framing))
			if errors.Is(err, errIncomplete) && !final {
				return at, nil
			} else if err != nil {
				return 0, &lineError{line, err}
			} else if end == at {
				return 0, invalidAt(line, text[at:at+1])
			}
			b.items = append(b.items, item{start: at, end: end, line: line})
			if advance(end); state == beforeElement {
				b.endState = afterElement
			}
		default:
			rest, _ := cutLine(text[at:])
			return 0, invalidAt(line, rest)
		}
	}
	return at, nil
}

// checkWrapperEnd makes sure that nothing is lost with what follows the array of records.
func checkWrapperEnd(tail []byte, line int64) error {
	if holdsPuzzle(tail) {
		return &lineError{line, errors.New("more grids follow the array of puzzles; gridmill reads one array from an object")}
	}
	object := append([]byte(`{"":0`), bytes.TrimSpace(tail)...)
	if _, _, err := splitRecord(object, new(scratch)); err != nil {
		return &lineError{line, err}
	}
	return nil
}
