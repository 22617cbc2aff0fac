package pipeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/template"
)

const (
	manifestName    = "manifest.json"
	manifestFormat  = "gridmill-dataset"
	manifestVersion = 1
)

// A manifest holds no time, worker count or kernel, so that the same command gives the same bytes.
type manifest struct {
	Format          string          `json:"format"`
	FormatVersion   int             `json:"format_version"`
	GridmillVersion string          `json:"gridmill_version"`
	Options         manifestOptions `json:"options"`
	Inputs          []fileSum       `json:"inputs"`
	Excluded        []fileSum       `json:"excluded"`
	Outputs         []fileSum       `json:"outputs"`
	Counts          DatasetCounts   `json:"counts"`
}

type manifestOptions struct {
	Seed         uint64   `json:"seed"`
	Test         uint64   `json:"test"`
	Train        *uint64  `json:"train"`
	Copies       uint64   `json:"copies"`
	By           string   `json:"by"`
	Tiers        []string `json:"tiers"`
	Clues        *[2]int  `json:"clues"`
	Format       string   `json:"format"`
	Blank        string   `json:"blank"`
	Column       string   `json:"column,omitempty"`
	AnswerColumn string   `json:"answer_column,omitempty"`
}

func (b *builder) writeManifest() error {
	options := manifestOptions{
		Seed: b.Seed, Test: b.Test, Train: b.Train, Copies: b.Copies, By: "puzzle", Format: b.Format,
		Blank: string(cmp.Or(b.cfg.Blank, '.')), Column: b.cfg.Column, AnswerColumn: b.cfg.AnswerColumn,
	}
	if b.BySolution {
		options.By = "solution"
	}
	for _, tier := range b.Tiers {
		options.Tiers = append(options.Tiers, tier.String())
	}
	if b.MaxClues > 0 {
		options.Clues = &[2]int{b.MinClues, b.MaxClues}
	}
	m := manifest{manifestFormat, manifestVersion, b.Version, options, b.inputs, b.excluded, b.products, b.counts}
	if err := b.writeFile("README.md", func(w io.Writer) error { return writeReadme(w, &m) }); err != nil {
		return err
	}
	m.Outputs = b.products
	return b.writeFile(manifestName, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(m)
	})
}

func holdsManifest(dir string) bool {
	file, err := os.Open(filepath.Join(dir, manifestName))
	if err != nil {
		return false
	}
	defer file.Close()
	var m struct {
		Format string `json:"format"`
	}
	return json.NewDecoder(file).Decode(&m) == nil && m.Format == manifestFormat
}

func writeReadme(w io.Writer, m *manifest) error {
	readme, err := template.New("README.md").Funcs(template.FuncMap{"printable": printable}).Parse(readmeTemplate)
	if err != nil {
		return fmt.Errorf("internal error: %w", err)
	}
	return readme.Execute(w, m)
}

// File names stand in indented code blocks, where Markdown leaves them alone.
const readmeTemplate = `# Sudoku dataset

Made by gridmill {{.GridmillVersion}} from seed {{.Options.Seed}}, in the format {{.Options.Format}}. manifest.json says the same for programs.

Every puzzle has exactly one solution. No test puzzle is isomorphic to a training puzzle
{{- if eq .Options.By "solution"}}, and no test solution to a training solution{{end}}.
{{- if .Options.Copies}} Each training puzzle is followed by {{.Options.Copies}} random isomorphs of it.{{end}}
{{- with .Options.Tiers}} Tiers kept:{{range .}} {{.}}{{end}}.{{end}}
{{- with .Options.Clues}} Clues kept: {{index . 0}} to {{index . 1}}.{{end}}

Records read: {{.Counts.Records}}. Dropped: {{or .Counts.Dropped.String "none"}}.

| Part | Puzzles | Rows | Puzzles by tier | Puzzles by clues |
|---|--:|--:|---|---|
| train {{template "part" .Counts.Train}}
| test {{template "part" .Counts.Test}}

SHA-256 of the inputs:
{{template "sums" .Inputs}}
{{- with .Excluded}}
SHA-256 of the files whose puzzles were excluded:
{{template "sums" .}}
{{- end}}
SHA-256 of the outputs:
{{template "sums" .Outputs}}
{{- define "part"}}| {{.Puzzles}} | {{.Rows}} |{{template "histogram" .Tiers}} |{{template "histogram" .Clues}} |{{end}}
{{- define "histogram"}}{{$comma := ""}}{{range $key, $n := .}}{{$comma}} {{$key}}: {{$n}}{{$comma = ","}}{{end}}{{end}}
{{- define "sums"}}
{{range .}}    {{.SHA256}}  {{printable .Name}}
{{end}}{{end}}`
