package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/writer"
)

// An output is a file that appears only when complete, or standard output.
type output interface {
	io.Writer
	Commit() error
	Discard()
}

type standardOutput struct{ *os.File }

func (standardOutput) Commit() error { return nil }
func (standardOutput) Discard()      {}

func isStdout(name string) bool { return name == "" || name == standardStream }

func createOutput(ctx context.Context, name string) (output, error) {
	if isStdout(name) {
		return standardOutput{os.Stdout}, nil
	}
	file, err := writer.Create(name)
	if err != nil {
		return nil, err
	}
	// The run may be stuck and never get to do this.
	context.AfterFunc(ctx, file.Discard)
	return file, nil
}

// A lateOutput is created by its first write, so that a run which is killed
// before its merge leaves no temporary file.
type lateOutput struct {
	create func() (output, error)
	file   output
}

// createLateOutput still finds a bad name at once.
func createLateOutput(ctx context.Context, name string) (output, error) {
	late := &lateOutput{create: func() (output, error) { return createOutput(ctx, name) }}
	// Opening a FIFO and closing it would end its reader.
	if info := stat(name, os.Stdout); info != nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return late, nil
	}
	trial, err := late.create()
	if err == nil {
		trial.Discard()
	}
	return late, err
}

func (o *lateOutput) Write(p []byte) (n int, err error) {
	if o.file == nil {
		if o.file, err = o.create(); err != nil {
			return 0, err
		}
	}
	return o.file.Write(p)
}

func (o *lateOutput) Commit() error {
	if _, err := o.Write(nil); err != nil {
		return err
	}
	return o.file.Commit()
}

func (o *lateOutput) Discard() {
	if o.file != nil {
		o.file.Discard()
	}
}

// reachesTerminal also sees through names such as /dev/tty and links to them.
func reachesTerminal(name string) bool {
	if isStdout(name) {
		return isTerminal(os.Stdout)
	}
	if info, err := os.Stat(name); err != nil || info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	device, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer device.Close()
	return isTerminal(device)
}

// refuseOverwrite stops a run that would destroy one of its own files.
func refuseOverwrite(inputs []pipeline.Input, outputName, statsName string) error {
	written := []string{outputName}
	if statsName != "" {
		written = append(written, statsName)
		if !isStdout(statsName) && (sameName(outputName, statsName) || sameFile(stat(outputName, os.Stdout), stat(statsName, os.Stdout))) {
			return fmt.Errorf("%s is both the output and the --stats file", statsName)
		}
	}
	for _, in := range inputs {
		for _, name := range written {
			if sameFile(stat(in.Name, os.Stdin), stat(name, os.Stdout)) {
				return fmt.Errorf("%s: this input is also the output; write to another name", in.Name)
			}
		}
	}
	return nil
}

// stat returns nil if there is no such file.
func stat(name string, standard *os.File) fs.FileInfo {
	info, _ := os.Stat(name)
	if isStdout(name) {
		info, _ = standard.Stat()
	}
	return info
}

func sameFile(a, b fs.FileInfo) bool {
	return a != nil && b != nil && a.Mode().IsRegular() && os.SameFile(a, b)
}

// sameName is for files that do not exist yet.
func sameName(a, b string) bool {
	absoluteA, _ := filepath.Abs(a)
	absoluteB, _ := filepath.Abs(b)
	return absoluteA == absoluteB && stat(a, os.Stdout) == nil
}
