//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Parse reads text into g, and reports whether every byte was a cell.
func Parse(g *[81]uint8, text *[81]byte) bool {
	if cpu.X86.HasAVX2 {
		return parseAVX2(g, text)
	}
	return parseGo(g, text)
}

// Format writes g as text.
func Format(g *[81]uint8, text *[81]byte, blank byte) {
	if cpu.X86.HasAVX2 {
		formatAVX2(g, text, blank)
	} else {
		formatGo(g, text, blank)
	}
}

//go:noescape
func parseAVX2(cells *[81]uint8, text *[81]byte) bool

//go:noescape
func formatAVX2(cells *[81]uint8, text *[81]byte, blank byte)

//go:noescape
func loadAVX2(w *Window, cells *[81]uint8)

//go:noescape
func saveAVX2(w *Window, cells *[81]uint8)
