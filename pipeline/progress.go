package pipeline

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// An extent is the size of a job in records or in bytes. Both are 0 if it is not known.
type extent struct{ records, bytes int64 }

// The first tick also keeps the bar from flashing in a short run.
const progressTick = 200 * time.Millisecond

// showProgress draws the bar from one ticker, so that workers never wait on a terminal.
func (c *console) showProgress(wanted bool, total extent) (stop func()) {
	if !wanted {
		return func() {}
	}
	c.records, c.bytes = 0, 0
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		began, ticker := time.Now(), time.NewTicker(progressTick)
		defer ticker.Stop()
		bar := newBar(c.out, total)
		for {
			select {
			case <-ticker.C:
				c.draw(bar, total, time.Since(began))
			case <-done:
				return
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
		c.liftBar()
		c.bar = nil
	}
}

func newBar(out io.Writer, total extent) *progressbar.ProgressBar {
	size := total.records + total.bytes
	if size == 0 {
		size = -1 // a spinner
	}
	// The bar syncs a file after each write, so it does not get to see one.
	return progressbar.NewOptions64(size, progressbar.OptionSetWriter(struct{ io.Writer }{out}),
		progressbar.OptionSetWidth(24), progressbar.OptionSetPredictTime(true),
		progressbar.OptionSpinnerType(9), progressbar.OptionSetSpinnerChangeInterval(0))
}

func (c *console) draw(bar *progressbar.ProgressBar, total extent, elapsed time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.bar = bar
	// The bar fails on an overshoot, and stops drawing when it is full.
	at := c.records
	if total.bytes > 0 {
		at = min(c.bytes, total.bytes-1)
	} else if total.records > 0 {
		at = min(at, total.records-1)
	}
	bar.Describe(fmt.Sprintf("%6s puzzles %6s/s", abbreviate(float64(c.records)), abbreviate(float64(c.records)/elapsed.Seconds())))
	_ = bar.Set64(at)
}

func abbreviate(n float64) string {
	for _, unit := range []string{"", "k", "M"} {
		if n < 999.5 {
			return fmt.Sprintf("%.3g%s", n, unit)
		}
		n /= 1000
	}
	return fmt.Sprintf("%.1fG", n)
}
