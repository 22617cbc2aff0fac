package reader

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// diagnose says why text is not the grid that noun names.
func diagnose(text []byte, noun string) string {
	text = trim(text)
	cells := count(text, cellClass)
	switch {
	case isEmptyValue(text):
		return "the " + noun + " is missing"
	case isSpreadsheetNumber(text):
		// Only the characters of a number get here, so they need no quotes.
		return fmt.Sprintf("a spreadsheet has turned this %s into the number %.40s", noun, bytes.Trim(text, `"`))
	case 2*cells < len(text)-count(text, breakClass) && cells < attemptCells && !isGarbledGrid(text):
		return fmt.Sprintf("no %s in %s", noun, quote(text))
	}
	if stray, place := firstStray(text); stray != nil {
		return fmt.Sprintf("%s at cell %d is neither a digit nor a blank", quote(stray), place)
	}
	switch {
	case cells == markCells && noun == "puzzle":
		return "729 cells that are not pencilmarks: a digit is out of its place among the nine of its cell"
	case cells == gridCells:
		return "81 cells, but not evenly separated"
	case cells < gridCells && cells > 60 && count(text, digitClass) == len(text) && text[0] != '0' && bytes.IndexByte(text, '0') > 0:
		return fmt.Sprintf("%d cells; if the %s was stored as a number, it lost its leading zeros", cells, noun)
	case cells < attemptCells:
		return fmt.Sprintf("%s in %s", plural(cells, "cell"), quote(text))
	}
	return plural(cells, "cell")
}

// firstStray returns the first character that is neither a cell nor a
// separator, and the number of the cell in whose place it stands.
func firstStray(text []byte) (stray []byte, place int) {
	for i, c := range text {
		if is(c, cellClass) {
			place++
		} else if !is(c, breakClass) && !strings.ContainsRune(`"'[](){}/`, rune(c)) {
			_, size := utf8.DecodeRune(text[i:])
			return text[i : i+size], place + 1
		}
	}
	return nil, 0
}

// isEmptyValue recognises the ways in which programs write that there is no value.
func isEmptyValue(text []byte) bool {
	switch string(text) {
	case "", "-", "null", "NULL", "None", "NA", "N/A", "NaN", "nan":
		return true
	}
	return false
}

// quote makes a piece of the file safe and short enough for a message.
func quote(text []byte) string {
	const limit = 32
	if len(text) <= limit {
		return strconv.Quote(string(text))
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(string(text[:end])) + "..."
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
