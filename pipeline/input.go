package pipeline

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gridmill/gridmill/reader"
)

// unknownSize is the size of a pipe.
const unknownSize = -1

// stat returns nil for a Reader that is not a file.
func (in Input) stat() (fs.FileInfo, error) {
	switch r := in.Reader.(type) {
	case nil:
		return os.Stat(in.Name)
	case *os.File:
		return r.Stat()
	}
	return nil, nil
}

// size also finds a file that is missing, unreadable or a directory.
func (in Input) size() (int64, error) {
	if sized, ok := in.Reader.(interface{ Size() int64 }); ok {
		return sized.Size(), nil
	}
	info, err := in.stat()
	if err == nil && in.Reader == nil && info.Mode().IsRegular() {
		err = tryOpen(in.Name)
	}
	switch {
	case err != nil:
		return 0, in.fault(err)
	case info == nil:
	case info.IsDir():
		return 0, in.fault(errors.New("is a directory"))
	case info.Mode().IsRegular():
		return info.Size(), nil
	}
	return unknownSize, nil
}

func tryOpen(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	return file.Close()
}

// reopens reports whether the input can be read more than once.
func (in Input) reopens() bool {
	size, err := in.size()
	return in.Reader == nil && err == nil && size != unknownSize
}

func (in Input) fault(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return fmt.Errorf("%s: %w", in.Name, err)
}

// measure checks every input, and returns their total size.
func measure(inputs []Input) (total int64, err error) {
	for _, in := range inputs {
		size, err := in.size()
		if err != nil {
			return 0, err
		}
		if total += size; size == unknownSize || total-size == unknownSize {
			total = unknownSize
		}
	}
	return total, nil
}

// An openInput is a stream, and its file if we opened that.
type openInput struct {
	*reader.Stream
	file io.Closer
}

func (in Input) open(opts reader.Options) (*openInput, error) {
	size, err := in.size()
	if err != nil {
		return nil, err
	}
	opts.Prompt = opts.Prompt && size == unknownSize
	source, closer := in.Reader, io.Closer(io.NopCloser(nil))
	if source == nil {
		file, err := os.Open(in.Name)
		if err != nil {
			return nil, in.fault(err)
		}
		source, closer = file, file
	}
	if in.tap != nil {
		source = io.TeeReader(source, in.tap)
	}
	stream, err := reader.NewStream(in.Name, source, opts)
	if err != nil {
		_ = closer.Close()
		return nil, err
	}
	return &openInput{stream, closer}, nil
}

// close has no error to give: nothing was written.
func (o *openInput) close() {
	_ = o.Close()
	_ = o.file.Close()
}
