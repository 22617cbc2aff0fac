package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A stage is a folder where programs solve a set. All their streams are files,
// so this process takes no time from them.
type stage struct {
	set              *set
	lines            []byte
	timeout          time.Duration
	in, out, remarks string
}

func newStage(dir string, s *set, timeout time.Duration) *stage {
	return &stage{
		set: s, lines: s.lines(), timeout: timeout,
		in: filepath.Join(dir, "puzzles.txt"), out: filepath.Join(dir, "solutions.txt"), remarks: filepath.Join(dir, "stderr.txt"),
	}
}

// A processRun is one run of a program that passed.
type processRun struct {
	elapsed, cpu time.Duration
	unchecked    int
}

func (s *stage) run(ctx context.Context, command string) (processRun, error) {
	// No run may find an earlier one's answers, or an input that one has changed.
	if err := errors.Join(os.RemoveAll(s.in), os.RemoveAll(s.out), os.WriteFile(s.in, s.lines, 0o600)); err != nil {
		return processRun{}, err
	}
	run, err := s.execute(ctx, command)
	if err != nil {
		return run, err
	}
	output, err := os.Open(s.out)
	if err != nil {
		return run, &failure{wrong, "it wrote no output file"}
	}
	defer output.Close()
	if run.unchecked, err = s.set.checkOutput(output); err != nil {
		return run, &failure{wrong, err.Error()}
	}
	return run, nil
}

func (s *stage) execute(ctx context.Context, command string) (processRun, error) {
	timed, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	cmd := shellCommand(timed, strings.NewReplacer("{in}", shellQuote(s.in), "{out}", shellQuote(s.out)).Replace(command))
	remarks, err := os.Create(s.remarks)
	if err != nil {
		return processRun{}, err
	}
	defer remarks.Close()
	cmd.Stderr = remarks
	if !strings.Contains(command, "{in}") {
		in, err := os.Open(s.in)
		if err != nil {
			return processRun{}, err
		}
		defer in.Close()
		cmd.Stdin = in
	}
	if !strings.Contains(command, "{out}") {
		out, err := os.Create(s.out)
		if err != nil {
			return processRun{}, err
		}
		defer out.Close()
		cmd.Stdout = out
	}

	began := time.Now()
	err = cmd.Run()
	elapsed := time.Since(began)
	if cmd.Process != nil {
		endStragglers(cmd.Process)
	}
	switch {
	case ctx.Err() != nil:
		return processRun{}, ctx.Err()
	case err == nil:
		return processRun{elapsed: elapsed, cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
	case timed.Err() != nil:
		return processRun{}, &failure{timedOut, fmt.Sprintf("killed after %v", s.timeout)}
	case cmd.Process == nil:
		return processRun{}, err
	}
	return processRun{}, &failure{crashed, strings.TrimSuffix(err.Error()+": "+lastLine(remarks), ": ")}
}

// lastLine returns the end of a file's last line, or nothing if it cannot be read.
func lastLine(file *os.File) string {
	const most = 200
	size, _ := file.Seek(0, io.SeekEnd)
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(0, size-most), most))
	text := strings.TrimSpace(string(tail))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
