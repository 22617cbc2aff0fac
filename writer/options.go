// Package writer turns rows of results into bytes: formats, compression, and
// files that appear only when complete.
//
// The costly part runs in parallel. Each goroutine fills an [Encoder] and seals
// its rows into chunks, and one [Writer] puts the chunks out in order.
package writer

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Format is the shape of the rows.
type Format uint8

// The formats.
const (
	Text Format = iota
	CSV
	JSONL
	Parquet
)

var formatNames = []string{"text", "csv", "jsonl", "parquet"}

// ParseFormat is the inverse of [Format.String], in any letter case.
func ParseFormat(name string) (Format, error) {
	f := slices.Index(formatNames, strings.ToLower(name))
	if f < 0 {
		return 0, fmt.Errorf("format %q is not one of %s", name, strings.Join(formatNames, ", "))
	}
	return Format(f), nil
}

// String returns the name that the command line takes, such as "jsonl".
func (f Format) String() string {
	if int(f) >= len(formatNames) {
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
	return formatNames[f]
}

// Compression is applied to each chunk on its own, so that chunks and whole
// outputs can be joined end to end.
type Compression uint8

// The compressions.
const (
	Uncompressed Compression = iota
	Zstd
	Gzip
)

// ForName returns what a file's suffixes ask for, as in "out.csv.zst". Where
// they name no format, it returns fallback.
func ForName(name string, fallback Format) (Format, Compression, error) {
	name = strings.ToLower(name)
	suffix := filepath.Ext(name)
	if slices.Contains([]string{".bz2", ".xz", ".zip", ".lz4", ".7z"}, suffix) {
		return 0, 0, fmt.Errorf("cannot write %s files; use .zst or .gz", suffix)
	}
	compression := map[string]Compression{".zst": Zstd, ".zstd": Zstd, ".gz": Gzip}[suffix]
	if compression != Uncompressed {
		suffix = filepath.Ext(strings.TrimSuffix(name, suffix))
	}
	format, named := map[string]Format{
		".txt": Text, ".csv": CSV, ".jsonl": JSONL, ".ndjson": JSONL, ".json": JSONL, ".parquet": Parquet,
	}[suffix]
	if !named {
		format = fallback
	}
	return format, compression, nil
}

// Kind is the type of a column's values. Any value may be null.
type Kind uint8

// The kinds.
const (
	String Kind = iota
	Int
	Bool
)

// A Column is one value of every row.
type Column struct {
	Name string
	Kind Kind
}

// Options describe an output. A Writer and its Encoders must share them.
type Options struct {
	Format      Format
	Compression Compression
	Columns     []Column
	// Blank stands for an empty cell in a puzzle. 0 means '.'.
	Blank byte
	// OmitHeader is for CSV that will follow another part.
	OmitHeader bool
}

func (o *Options) check() error {
	switch {
	case o.Format > Parquet || o.Compression > Gzip:
		return errors.New("unknown format or compression")
	case o.Format == Parquet && o.Compression != Uncompressed:
		return errors.New("a Parquet file is compressed inside, and its readers cannot open it compressed again; drop the last suffix")
	}
	return nil
}
