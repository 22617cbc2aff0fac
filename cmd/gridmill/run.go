package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/writer"
)

// A request is a job as a command asks for it.
type request struct {
	job           pipeline.Job
	inputs        []pipeline.Input
	otherInputs   []pipeline.Input // that the job holds itself
	defaultFormat writer.Format
	// rowsOptional drops the rows unless there is -o.
	rowsOptional bool
}

// run is the body of every command that streams rows.
func (s *settings) run(cmd *cobra.Command, req request) error {
	cfg, err := s.config(cmd, req.inputs, req.otherInputs)
	if err != nil {
		return err
	}
	if cfg.Format, cfg.Compression, err = writer.ForName(s.output, req.defaultFormat); err != nil {
		return fmt.Errorf("%s: %w", s.output, err)
	}
	if cmd.Flags().Changed("format") {
		cfg.Format = s.format
	}
	writesRows := s.output != "" || !req.rowsOptional
	if writesRows && reachesTerminal(s.output) {
		if cfg.Format == writer.Parquet || cfg.Compression != writer.Uncompressed {
			return errors.New("compressed or Parquet output would garble the terminal; use -o FILE, or a pipe")
		}
		cfg.Progress = false
	}
	if err := s.shard.check(cmd); err != nil {
		return err
	}
	if cfg.Shard = pipeline.Shard(s.shard.one); s.shard.count > 0 {
		return s.runShards(cmd, req.job, cfg, writesRows)
	}
	return s.conclude(cmd.Context(), func(ctx context.Context) (pipeline.Stats, error) {
		if !writesRows {
			return pipeline.Run(ctx, req.job, cfg)
		}
		out, err := createOutput(ctx, s.output)
		if err != nil {
			return pipeline.Stats{}, err
		}
		defer out.Discard()
		cfg.Output = out
		stats, err := pipeline.Run(ctx, req.job, cfg)
		if err != nil {
			return stats, err
		}
		return stats, out.Commit()
	})
}

// conclude does the work, and turns its statistics into the --stats file, the
// summary and the exit code.
func (s *settings) conclude(ctx context.Context, work func(context.Context) (pipeline.Stats, error)) error {
	// It is made first, so that a bad name is found before the work.
	statsFile, err := createOutput(ctx, s.stats)
	if err != nil {
		return err
	}
	defer statsFile.Discard()
	stats, err := work(ctx)
	if err != nil {
		return err
	}
	if s.stats != "" {
		encoder := json.NewEncoder(statsFile)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(stats); err != nil {
			return err
		}
		if err := statsFile.Commit(); err != nil {
			return err
		}
	}
	if !s.quiet {
		fmt.Fprint(os.Stderr, summary(stats))
	}
	if !stats.Clean() {
		return exitFindings
	}
	return nil
}
