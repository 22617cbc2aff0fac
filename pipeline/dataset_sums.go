package pipeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"os"
	"slices"
)

// A fileSum is a file's entry in the manifest.
type fileSum struct {
	Name   string `json:"name"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// A summer takes the size and SHA-256 of what is written to it.
type summer struct {
	ctx   context.Context
	hash  hash.Hash
	bytes int64
}

func newSummer(ctx context.Context) *summer { return &summer{ctx: ctx, hash: sha256.New()} }

func (s *summer) Write(p []byte) (int, error) {
	s.bytes += int64(len(p))
	n, _ := s.hash.Write(p)
	return n, s.ctx.Err()
}

func (s *summer) sum(name string) fileSum {
	return fileSum{name, s.bytes, hex.EncodeToString(s.hash.Sum(nil))}
}

// readSummed runs a job, and sums its inputs as they are stored. A pipe is summed
// as it passes. A file is summed apart, which leaves the reader free to seek.
func (b *builder) readSummed(job Job, cfg Config) (stats Stats, sums []fileSum, err error) {
	cfg.Inputs = slices.Clone(cfg.Inputs)
	summers := make([]*summer, len(cfg.Inputs))
	for i := range cfg.Inputs {
		in := &cfg.Inputs[i]
		summers[i] = newSummer(b.ctx)
		if !in.reopens() {
			in.tap = summers[i]
		} else if err := copyFile(summers[i], in.Name); err != nil {
			return stats, nil, in.fault(err)
		}
	}
	if stats, err = runPass(b.ctx, job, cfg, b.console); err != nil {
		return stats, nil, err
	}
	sums = make([]fileSum, len(summers))
	for i, s := range summers {
		sums[i] = s.sum(cfg.Inputs[i].Name)
	}
	return stats, sums, nil
}

func copyFile(to io.Writer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

// writeFile adds a file to the folder, and its sum to the manifest.
func (b *builder) writeFile(name string, write func(io.Writer) error) error {
	s := newSummer(b.ctx)
	err := b.folder.WriteFile(name, func(w io.Writer) error { return write(io.MultiWriter(w, s)) })
	b.products = append(b.products, s.sum(name))
	b.stats.BytesOut += s.bytes
	return err
}
