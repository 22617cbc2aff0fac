package benchmarks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/gridmill/gridmill/pipeline"
)

// A workersResult is the speed of the pipeline, from lines to lines in memory.
type workersResult struct {
	Workers int  `json:"workers"`
	Rate    rate `json:"puzzles_per_second"`
}

// workerCounts returns the powers of two below most, and most.
func workerCounts(most int) (counts []int) {
	for n := 1; n < most; n *= 2 {
		counts = append(counts, n)
	}
	return append(counts, most)
}

func (h *harness) measureWorkers(ctx context.Context, s *set) ([]workersResult, error) {
	lines := s.lines()
	solve := func(workers int, in io.Reader, out io.Writer) (time.Duration, error) {
		began := time.Now()
		_, err := pipeline.Run(ctx, pipeline.Solve{}, pipeline.Config{
			Inputs: []pipeline.Input{{Name: s.Name, Reader: in}}, Output: out, Workers: workers, Kernel: h.kernels[0],
		})
		return time.Since(began), err
	}
	// One output is checked in full. The timed runs need only give the same bytes.
	checked := bytes.NewBuffer(make([]byte, 0, len(lines)))
	once, err := solve(1, bytes.NewReader(lines), checked)
	if err != nil {
		return nil, err
	}
	if _, err := s.checkOutput(bytes.NewReader(checked.Bytes())); err != nil {
		return nil, fmt.Errorf("the pipeline is wrong, which is a bug in gridmill: %w", err)
	}
	// The set is repeated until each worker has work for a sample, and two blocks
	// unless those would take many times longer.
	oneSample := h.SampleTime.Seconds() * perSecond(s.Puzzles, max(once, time.Microsecond))
	share := min(max(oneSample, 2*batchSize), 5*oneSample)
	counts := workerCounts(h.Workers)
	var samplers []sampler
	for _, workers := range counts {
		copies := int(math.Ceil(share * float64(workers) / float64(s.Puzzles)))
		samplers = append(samplers, func() (float64, error) {
			want := newLoop(checked.Bytes(), copies)
			elapsed, err := solve(workers, newLoop(lines, copies), want)
			if err == nil && want.left > 0 {
				err = errOutputDiffers
			}
			return perSecond(copies*s.Puzzles, elapsed), err
		})
	}
	rates, err := interleave(h.Repeats, samplers)
	if err != nil {
		return nil, err
	}
	var results []workersResult
	for i, workers := range counts {
		results = append(results, workersResult{Workers: workers, Rate: rates[i]})
	}
	return results, nil
}

var errOutputDiffers = errors.New("the pipeline's output differs between runs, which is a bug in gridmill")

// A loop is a text many times over. Read returns it, and Write demands it.
type loop struct {
	text       []byte
	size, left int64
}

func newLoop(text []byte, copies int) *loop {
	size := int64(len(text)) * int64(copies)
	return &loop{text: text, size: size, left: size}
}

// Size lets the pipeline treat the loop as it would a file.
func (l *loop) Size() int64 { return l.size }

// next consumes up to most bytes.
func (l *loop) next(most int) []byte {
	rest := l.text[(l.size-l.left)%int64(len(l.text)):]
	n := min(int64(most), int64(len(rest)), l.left)
	l.left -= n
	return rest[:n]
}

func (l *loop) Read(p []byte) (int, error) {
	if l.left == 0 {
		return 0, io.EOF
	}
	return copy(p, l.next(len(p))), nil
}

func (l *loop) Write(p []byte) (n int, err error) {
	for n < len(p) {
		want := l.next(len(p) - n)
		if len(want) == 0 || !bytes.HasPrefix(p[n:], want) {
			return n, errOutputDiffers
		}
		n += len(want)
	}
	return n, nil
}
