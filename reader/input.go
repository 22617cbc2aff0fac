package reader

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"sync/atomic"
)

const (
	readAhead = 64 << 10
	magicSize = 10
)

// input is a file's content with any compression taken off.
type input struct {
	raw     *counter
	file    *io.SectionReader // nil unless the file allows random access
	workers int

	codec   *codec // nil for an uncompressed file
	decoder io.ReadCloser
	content *bufio.Reader
	magic   string // the first bytes of content
}

func openInput(r io.Reader, workers int) (*input, error) {
	in := &input{file: randomAccess(r), workers: max(workers, 1)}
	in.startAt(r, 0)
	if err := in.sniff(); err != nil {
		return nil, err
	}
	if in.codec = codecOf(in.magic); in.codec == nil {
		return in, nil
	}
	err := in.decode()
	if err == nil {
		err = in.sniff()
	}
	if err != nil {
		in.close()
		return nil, err
	}
	return in, nil
}

func (in *input) startAt(r io.Reader, offset int64) {
	in.raw = &counter{r: r}
	in.raw.count.Store(offset)
	in.content = bufio.NewReaderSize(in.raw, readAhead)
}

func (in *input) sniff() error {
	magic, err := in.content.Peek(magicSize)
	if in.magic = string(magic); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (in *input) decode() error {
	decoder, err := in.codec.open(in.content, in.workers)
	if err != nil {
		return in.codec.explain(err)
	}
	in.decoder = decoder
	in.content = bufio.NewReader(&counter{r: explained{decoder, in.codec}})
	return nil
}

// seek continues at a place in the file, which in a compressed one starts a frame.
func (in *input) seek(offset int64) error {
	if offset < 0 || offset > in.file.Size() {
		return errBadPosition
	}
	in.close()
	in.startAt(io.NewSectionReader(in.file, offset, in.file.Size()-offset), offset)
	if in.codec == nil {
		return nil
	}
	return in.decode()
}

func (in *input) close() {
	switch {
	case in.decoder == nil:
	case in.file != nil:
		in.decoder.Close()
	default:
		// A decoder that reads ahead waits for that read, which a pipe may never end.
		go in.decoder.Close()
	}
	in.decoder = nil
}

// randomAccess returns the rest of r if it can really be read at any place.
// Pipes and terminals have the methods for it, but not the ability.
func randomAccess(r io.Reader) *io.SectionReader {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
			return nil
		}
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	end, errEnd := file.Seek(0, io.SeekEnd)
	if _, err := file.Seek(start, io.SeekStart); err != nil || errEnd != nil {
		return nil
	}
	return io.NewSectionReader(file, start, end-start)
}

// counter counts the bytes of a reader and repeats its first error, so that a
// peek cannot swallow one and a terminal is not read past its end.
type counter struct {
	r     io.Reader
	count atomic.Int64 // a decoder reads ahead in a goroutine of its own
	err   error
}

func (c *counter) Read(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.r.Read(p)
		c.count.Add(int64(n))
	}
	return n, c.err
}
