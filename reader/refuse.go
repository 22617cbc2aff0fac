package reader

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// refuseKnownBinary names the containers that people mistake for readable input.
func refuseKnownBinary(magic string) error {
	if c := codecOf(magic); c != nil {
		return fmt.Errorf("compressed twice; there is %s data inside, so unpack it once first", c.name)
	}
	for _, known := range [][2]string{
		{"PK\x03\x04", "a zip archive or an Excel workbook; unpack it, or save it as CSV"},
		{"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
		{"7z\xBC\xAF", "a 7z archive; unpack it first"},
		{"\x04\x22\x4D\x18", "lz4; unpack it first"},
		{"\x93NUMPY", "a NumPy array; save it as CSV or Parquet"},
		{"ARROW1", "an Arrow file; save it as Parquet"},
		{"%PDF-", "a PDF document"},
		{"\xFF\xFE\x00\x00", "UTF-32; save it as UTF-8"},
	} {
		if strings.HasPrefix(magic, known[0]) {
			return errors.New("binary data, not puzzles: it is " + known[1])
		}
	}
	return nil
}

func refuseBinary(head []byte) error {
	const tarMagicAt = 257
	controls := 0
	for _, c := range head {
		if c < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1A\x1B", rune(c)) {
			controls++
		}
	}
	switch {
	case controls <= 2+len(head)/32 && bytes.Count(head, []byte{0}) <= min(len(head)/gridCells, 2):
		return nil
	case len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")):
		return errors.New("binary data, not puzzles: it is a tar archive; unpack it first")
	case len(head) >= 4 && (head[0] == 0) == (head[2] == 0) && (head[1] == 0) == (head[3] == 0) && (head[0] == 0) != (head[1] == 0):
		return errors.New("binary data, or UTF-16 with no byte-order mark; save it as UTF-8")
	}
	return errors.New("binary data, not puzzles")
}

const blankHint = "write each blank as 0 or a dot"

// whyNoPuzzle gives the likely cause for a head in which no layout found a record.
func whyNoPuzzle(head []byte, final, commentedOut bool) error {
	var text [][]byte
	number := int64(0)
	for line := range bytes.Lines(head) {
		if len(line) > maxRecordSize {
			return &lineError{number, errRecordTooLong}
		}
		if line = trim(line); isIgnored(line) {
			commentedOut = commentedOut || holdsPuzzle(line)
		} else if len(text) < sampleSize {
			text = append(text, line)
		}
		number++
	}
	if err := refuseOtherSize(text); err != nil {
		return err
	}
	found := "no puzzle found"
	if !final {
		found += " in the first 2 MiB"
	}
	switch {
	case commentedOut:
		return errors.New(found + ": the only puzzles are on lines that start with # or //, which are comments")
	case len(text) == 0:
		return errors.New(found + ": there are only comments")
	case text[0][0] == '<':
		return errors.New(found + ": this looks like a web page or XML")
	case bytes.HasPrefix(text[0], []byte("version https://git-lfs")):
		return errors.New(found + ": this is a Git LFS pointer, not the file that it stands for")
	case len(text) == 1 && slices.ContainsFunc(symbols(text[0]), func(word []byte) bool { return namesPuzzle(string(word)) }) &&
		bytes.ContainsAny(text[0], ",;\t"):
		return fmt.Errorf("%s: there is the header %s, but no record", found, quote(text[0]))
	}
	for _, line := range text {
		if cells := count(line, cellClass); cells > 3 && cells > 2*count(line, letterClass) {
			return fmt.Errorf("%s: a puzzle is 81 cells on a line or nine rows of nine, but there is %s (%s); %s",
				found, quote(line), plural(cells, "cell"), blankHint)
		}
	}
	return fmt.Errorf("%s: a puzzle is 81 cells on a line or nine rows of nine, but the text starts %s", found, quote(text[0]))
}

var otherSides = []int{4, 6, 8, 10, 12, 16, 25, 36}

// couldBeAnyGrid picks the values of a record that may vote on the size of its grids.
func couldBeAnyGrid(text []byte) bool { return len(text) >= 16 && 3*count(text, cellClass) > len(text) }

// refuseOtherSize fails if no line holds a 9x9 grid, and most of them hold, or
// are rows of, a grid of one other size.
func refuseOtherSize(lines [][]byte) error {
	votes := map[int]int{}
	for _, line := range lines {
		if holdsPuzzle(line) || slices.ContainsFunc(wordsOf(line), isSpreadsheetNumber) {
			return nil
		}
		if side := sideOf(line); side > 0 {
			votes[side]++
		} else if side := rowLength(line); slices.Contains(otherSides, side) {
			votes[-side]++
		}
	}
	for _, side := range otherSides {
		if 2*votes[side] >= len(lines) && votes[side] > 0 || 2*votes[-side] > len(lines) && votes[-side] >= side {
			return fmt.Errorf("these are %dx%d puzzles; gridmill reads only 9x9", side, side)
		}
	}
	return nil
}

// symbols splits text into what could be cells or runs of cells, in any alphabet.
func symbols(text []byte) [][]byte {
	return bytes.FieldsFunc(text, func(r rune) bool { return r >= 0x80 || !is(byte(r), cellClass|letterClass) })
}

// sideOf returns the side of a grid, not 9x9, that is written out on the line, or 0.
func sideOf(line []byte) int {
	words := symbols(line)
	if side := otherSide(len(words)); side > 0 && !slices.ContainsFunc(words, func(word []byte) bool {
		number, _ := strconv.Atoi(string(word))
		return isWide(word) || number > side || side < 9 && count(word, letterClass) > 0
	}) {
		return side
	}
	for _, word := range words {
		side := otherSide(len(word))
		if side > 9 && count(word, cellClass) > side || side > 0 && count(word, cellClass) == len(word) &&
			!slices.ContainsFunc(word, func(c byte) bool { return is(c, digitClass) && int(c-'0') > side }) {
			return side
		}
	}
	return 0
}

func isWide(word []byte) bool { return len(word) > 2 }

func otherSide(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells && slices.Contains(otherSides, side) {
		return side
	}
	return 0
}

// rowLength returns how many cells the line has if it is one row of some grid.
func rowLength(line []byte) int {
	words := symbols(line)
	if 3*count(line, cellClass) < count(line, letterClass) {
		return 0
	}
	if len(words) > 3 && !slices.ContainsFunc(words, isWide) && count(line, cellClass|letterClass) < 2*len(words) {
		return len(words)
	}
	return count(line, cellClass|letterClass)
}
