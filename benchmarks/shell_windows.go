package benchmarks

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shellCommand runs as a tree of processes, which ends with ctx.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	// cmd.exe does not follow the rules by which Go would quote an argument.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + command + `"`}
	cmd.Cancel = func() error {
		if exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(cmd.Process.Pid)).Run() != nil {
			return cmd.Process.Kill()
		}
		return nil
	}
	return cmd
}

// endStragglers can do nothing: the tree is lost once its root has ended.
func endStragglers(*os.Process) {}

// shellQuote needs no escapes, since a path cannot hold a quote.
func shellQuote(path string) string { return `"` + path + `"` }
