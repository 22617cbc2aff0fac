package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestBenchLeavesNothingBehind(t *testing.T) {
	// The peer's child holds a FIFO open, so the FIFO ends only when the child does.
	const child = "(echo started; exec sleep 60) >../fifo & "
	for name, c := range map[string]struct {
		peer, timeout string
		want          exitCode
	}{
		"interrupted": {child + "wait", "1m", exitInterrupted},
		"timed out":   {child + "wait", "1s", exitFindings},
		"straggler":   {child + "until test -e ../seen; do sleep 0.01; done", "1m", exitFindings},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outer := t.TempDir()
			dir, fifoName := filepath.Join(outer, "work"), filepath.Join(outer, "fifo")
			if err := errors.Join(os.Mkdir(dir, 0o777), syscall.Mkfifo(fifoName, 0o666)); err != nil {
				t.Fatal(err)
			}
			// Until the child has opened the FIFO, this keeps it from ending.
			holder := must(os.OpenFile(fifoName, os.O_RDWR, 0))
			fifo := must(os.Open(fifoName))
			defer fifo.Close()
			_ = fifo.SetReadDeadline(time.Now().Add(patience))

			cmd := program(t, "bench", "-", "--only", "peers", "--timeout", c.timeout, "--peer", "mock="+c.peer, "--plot", "chart.svg")
			cmd.Dir, cmd.Env, cmd.Stdin = dir, append(os.Environ(), "TMPDIR="+dir), strings.NewReader(puzzles["A"])
			start(t, cmd)
			must(fifo.Read(make([]byte, 64)))
			holder.Close()
			must(os.Create(filepath.Join(outer, "seen"))).Close()
			if c.want == exitInterrupted {
				_ = cmd.Process.Signal(os.Interrupt)
			}
			if _ = cmd.Wait(); exitCode(cmd.ProcessState.ExitCode()) != c.want {
				t.Errorf("%v, want %v", cmd.ProcessState, c.want)
			}
			if _, err := io.ReadAll(fifo); err != nil {
				t.Errorf("the peer's child lives on: %v", err)
			}
			for _, left := range must(os.ReadDir(dir)) {
				if left.Name() != "chart.svg" || c.want == exitInterrupted {
					t.Errorf("%s is left", left.Name())
				}
			}
		})
	}
}
