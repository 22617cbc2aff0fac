package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestBenchBesideQqwing(t *testing.T) {
	if _, err := exec.LookPath("qqwing"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("qqwing is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "gridmill", "bench", "-", "--only", "peers", "--repeats", "1", "--peer", "qqwing=qqwing --solve --one-line")
	cmd.Stdin = strings.NewReader(strings.Join([]string{puzzles["A"], puzzles["MANY"], puzzles["NONE"], puzzles["CLASH"], puzzles["B_SOLVED"], puzzles["B"]}, "\n"))
	output, err := cmd.CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?m)^  qqwing .*x$`).Match(output) {
		t.Errorf("%v\n%s", err, output)
	}
}
