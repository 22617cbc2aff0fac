package benchmarks

import (
	"encoding/json"
	"io"
	"slices"
)

// A Report is what [Run] found. Programs should read its JSON.
type Report struct{ findings findings }

type findings struct {
	FormatVersion int         `json:"format_version"`
	Version       string      `json:"version"`
	GoVersion     string      `json:"go_version"`
	System        string      `json:"system"`
	Processor     string      `json:"processor"`
	Cores         int         `json:"cores"`
	Kernel        string      `json:"kernel"`
	Workers       int         `json:"workers"`
	Repeats       int         `json:"repeats"`
	Sets          []setResult `json:"sets"`
}

type setResult struct {
	census
	Kernels  []kernelResult  `json:"kernels,omitempty"`
	Workers  []workersResult `json:"workers,omitempty"`
	Programs []programResult `json:"programs,omitempty"`
}

// Clean reports whether no record was malformed and every program passed.
func (r *Report) Clean() bool {
	return !slices.ContainsFunc(r.findings.Sets, func(s setResult) bool {
		return s.Malformed > 0 || slices.ContainsFunc(s.Programs, func(p programResult) bool { return p.Outcome != passed })
	})
}

// WriteJSON writes one object. Keys may be added while its format_version stays the same.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r.findings)
}
