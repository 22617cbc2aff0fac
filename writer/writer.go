package writer

import "io"

// A Writer puts out chunks in the order it is given them.
type Writer struct {
	out     countingWriter
	opts    Options
	parquet *parquetWriter
	started bool
}

// New returns a Writer on w. It writes nothing yet.
func New(w io.Writer, opts Options) (*Writer, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	out := &Writer{out: countingWriter{w: w}, opts: opts}
	if opts.Format == Parquet {
		out.parquet = newParquetWriter(&out.out, opts.Columns)
	}
	return out, nil
}

// WriteChunk writes what [Encoder.Seal] returned, after the header if it is the first.
func (w *Writer) WriteChunk(chunk []byte) error {
	if w.parquet != nil {
		return w.parquet.writeChunk(chunk)
	}
	if err := w.start(); err != nil {
		return err
	}
	_, err := w.out.Write(chunk)
	return err
}

func (w *Writer) start() error {
	if w.started || w.opts.Format != CSV || w.opts.OmitHeader {
		return nil
	}
	w.started = true
	header := NewEncoder(w.opts)
	for _, column := range w.opts.Columns {
		header.Text([]byte(column.Name))
	}
	header.EndRow()
	_, err := w.out.Write(header.Seal(nil))
	return err
}

// Close completes the output, so that even one with no row is valid. It does not
// close the underlying writer.
func (w *Writer) Close() error {
	if w.parquet != nil {
		return w.parquet.close()
	}
	if err := w.start(); err != nil || w.out.n > 0 || w.opts.Compression == Uncompressed {
		return err
	}
	return w.WriteChunk(NewEncoder(w.opts).Seal(nil))
}

// Size returns the number of bytes written so far.
func (w *Writer) Size() int64 { return w.out.n }

type countingWriter struct {
	w io.Writer
	n int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	c.n += int64(n)
	return n, err
}
