//go:build unix

package benchmarks

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
)

// shellCommand runs in a process group of its own, which ends with ctx.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// endStragglers kills what a shell left running, which would slow the next program.
func endStragglers(shell *os.Process) { _ = syscall.Kill(-shell.Pid, syscall.SIGKILL) }

var plainWord = regexp.MustCompile(`^[\w./-]+$`)

// shellQuote leaves a plain word bare, so that it also works inside a user's quotes.
func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
