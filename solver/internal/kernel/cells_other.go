//go:build purego || !amd64

package kernel

// Parse reads text into g, and reports whether every byte was a cell.
func Parse(g *[81]uint8, text *[81]byte) bool { return parseGo(g, text) }

// Format writes g as text.
func Format(g *[81]uint8, text *[81]byte, blank byte) { formatGo(g, text, blank) }
