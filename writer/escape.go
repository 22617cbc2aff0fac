package writer

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf8"
)

func validUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte(string(utf8.RuneError)))
}

func appendJSONString(dst, text []byte) []byte {
	for _, c := range text {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(string(text)) // a string always marshals
			return append(dst, quoted...)
		}
	}
	return append(append(append(dst, '"'), text...), '"')
}

// appendCSVField also quotes semicolons and tabs: some spreadsheets split on
// them, and would find a formula in the middle of a value.
func appendCSVField(dst, text []byte) []byte {
	quoted := bytes.ContainsAny(text, "\",;\t\r\n") || bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("//"))
	if quoted {
		dst = append(dst, '"')
	}
	if isFormula(text) {
		dst = append(dst, '\'')
	}
	if !quoted {
		return append(dst, text...)
	}
	for _, c := range text {
		if dst = append(dst, c); c == '"' {
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}

var signedNumber = regexp.MustCompile(`^[-+]((\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?)?$`)

func isFormula(text []byte) bool {
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 {
		return false
	}
	switch trimmed[0] {
	case '=', '@':
		return true
	case '+', '-':
		return !signedNumber.Match(trimmed)
	}
	return text[0] == '\t' || text[0] == '\r'
}

// appendTextField quotes what would end the line or drive a terminal, and, but
// for the last field, what would look like two.
func appendTextField(dst, text []byte, last bool) []byte {
	if !utf8.Valid(text) || bytes.ContainsFunc(text, func(r rune) bool {
		if r == ' ' || r == '\t' {
			return !last
		}
		return !unicode.IsGraphic(r)
	}) {
		return strconv.AppendQuoteToGraphic(dst, string(text))
	}
	return append(dst, text...)
}
