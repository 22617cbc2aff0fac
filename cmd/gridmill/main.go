// Gridmill solves, audits, generates and prepares Sudoku puzzles by the million.
// Run "gridmill help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"
)

// An exitCode is also an error, for a run that has said all it has to say.
type exitCode int

const (
	exitDone        exitCode = 0
	exitFindings    exitCode = 1
	exitFailed      exitCode = 2
	exitInterrupted exitCode = 130
)

func (c exitCode) Error() string { return "exit status " + strconv.Itoa(int(c)) }

// cleanupTime is how long an interrupted run may take to end by itself. One that
// is stuck in a write is then left; its temporary files are gone by that time.
const cleanupTime = 500 * time.Millisecond

func main() {
	// With a handler, a closed pipe is an error from Write and not death by signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // it is ignored under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	// It is never stopped: only a signal may end the context.
	ctx, _ := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, func() {
		time.Sleep(cleanupTime)
		os.Exit(int(exitInterrupted))
	})
	os.Exit(int(explain(ctx, newRoot().ExecuteContext(ctx))))
}

func explain(ctx context.Context, err error) exitCode {
	if code, ok := errors.AsType[exitCode](err); ok {
		return code
	}
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "gridmill: interrupted")
		return exitInterrupted
	case isClosedPipe(err):
		return exitDone
	}
	fmt.Fprintln(os.Stderr, "gridmill:", harmless(strings.TrimSpace(err.Error())))
	return exitFailed
}

func isClosedPipe(err error) bool {
	const windowsNoData = syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && errors.Is(err, windowsNoData)
}

// harmless escapes what a file's name could use to drive the terminal.
func harmless(message string) string {
	var safe strings.Builder
	for _, r := range message {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}
