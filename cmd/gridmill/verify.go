package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gridmill/gridmill/pipeline"
)

func verifyCommand(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Audit a dataset, and optionally write the records that pass",
		Long: `Audit a dataset, and optionally write the records that pass.

It prints FILE:LINE: reason for each record that is malformed, that does not have
exactly one solution, or whose stored answer is wrong, and then exits with 1.
With -o, the records that passed are written with their other columns.`,
		Example: `  gridmill verify sudoku.csv
  gridmill verify sudoku.csv -o clean.csv`,
		RunE: func(cmd *cobra.Command, files []string) error {
			job := pipeline.Verify{Report: reportStream(s.output)}
			return s.run(cmd, request{job: job, inputs: inputsNamed(files), rowsOptional: true})
		},
	}
	s.addStreamFlags(cmd)
	s.addShardFlags(cmd)
	return cmd
}

func reportStream(outputName string) io.Writer {
	switch outputName {
	case "":
		return os.Stdout
	case standardStream:
		return os.Stderr
	}
	return untilClosed{os.Stdout}
}

// untilClosed lets "verify -o clean.csv | head" finish its file.
type untilClosed struct{ io.Writer }

func (w untilClosed) Write(p []byte) (int, error) {
	if n, err := w.Writer.Write(p); !isClosedPipe(err) {
		return n, err
	}
	return len(p), nil
}
