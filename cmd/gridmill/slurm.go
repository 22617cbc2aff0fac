package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridmill/gridmill/cmd/gridmill/internal/slurm"
	"github.com/gridmill/gridmill/pipeline"
)

func (s *settings) submit(cmd *cobra.Command, work *pipeline.WorkFolder, shards int) error {
	ctx := cmd.Context()
	if err := slurm.Available(); err != nil && !s.shard.dryRun {
		return err
	}
	batch, err := s.newBatch(cmd, work, shards)
	if err != nil {
		return err
	}
	if s.shard.dryRun {
		_, err := fmt.Print(batch.Scripts())
		return err
	}
	if err := work.Prepare(ctx); err != nil {
		return err
	}
	jobs, err := batch.Submit(ctx)
	if err != nil {
		return err
	}
	if !s.quiet {
		if jobs.Array != "" {
			fmt.Fprintf(os.Stderr, "Submitted %s as job %s\n", plural(int64(len(batch.Missing)), "shard"), jobs.Array)
		}
		fmt.Fprintf(os.Stderr, "Submitted the merge as job %s; logs are in %s\n", jobs.Merge, harmless(batch.Logs()))
	}
	if !s.shard.wait {
		return nil
	}
	return s.await(ctx, batch, jobs, work, shards)
}

func (s *settings) newBatch(cmd *cobra.Command, work *pipeline.WorkFolder, shards int) (b *slurm.Batch, err error) {
	b = &slurm.Batch{Args: s.shard.sbatchArgs, CPUs: s.workers}
	if b.Command, err = commandForNodes(cmd); err != nil {
		return nil, err
	}
	if b.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	// It is not cleaned, since ".." may follow a linked folder.
	if b.WorkDir = s.shard.workDir; !filepath.IsAbs(b.WorkDir) {
		b.WorkDir = b.Dir + string(filepath.Separator) + b.WorkDir
	}
	if b.Width, err = slurm.ArrayWidth(cmd.Context(), shards); err != nil {
		return nil, err
	}
	b.Missing, err = s.findMissing(cmd.Context(), work, shards)
	return b, err
}

// commandForNodes is this command without the flags that speak to Slurm.
func commandForNodes(cmd *cobra.Command) ([]string, error) {
	program, err := os.Executable()
	words := []string{program, cmd.Name()}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"slurm", "sbatch-arg", "wait", "dry-run", "workers"}, flag.Name) {
			return
		}
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		words = append(words, "--"+flag.Name+"="+value)
	})
	return slices.Concat(words, []string{"--"}, cmd.Flags().Args()), err
}

func (s *settings) await(ctx context.Context, batch *slurm.Batch, jobs slurm.Jobs, work *pipeline.WorkFolder, shards int) error {
	show, hide := s.shardProgress(shards)
	code, err := batch.Wait(ctx, jobs, func() { show(work.Finished()) })
	hide()
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "The jobs go on. To stop them: scancel", strings.TrimSpace(jobs.Array+" "+jobs.Merge))
	}
	if err != nil {
		return err
	}
	if err := batch.Relay(jobs, untilClosed{os.Stdout}, os.Stderr); err != nil {
		return err
	}
	return exitCode(code)
}

// shardProgress draws a bar on a terminal. Elsewhere it prints a line for each tenth of the way.
func (s *settings) shardProgress(shards int) (show func(done int), hide func()) {
	switch {
	case s.quiet:
		return func(int) {}, func() {}
	case isTerminal(os.Stderr):
		bar := progressbar.NewOptions(shards, progressbar.OptionSetWriter(struct{ io.Writer }{os.Stderr}), progressbar.OptionSetWidth(24),
			progressbar.OptionSetDescription("shards"), progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true))
		return func(done int) { _ = bar.Set(min(done, shards)) }, func() { fmt.Fprintln(os.Stderr) }
	}
	shown := 0
	return func(done int) {
		if tenths := 10 * done / shards; tenths > shown {
			shown = tenths
			fmt.Fprint(os.Stderr, grouped("%d of %d shards done\n", done, shards))
		}
	}, func() {}
}
