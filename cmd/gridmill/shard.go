package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridmill/gridmill/cmd/gridmill/internal/slurm"
	"github.com/gridmill/gridmill/pipeline"
)

type shardSettings struct {
	one     shardOf
	count   uint64
	workDir string

	slurm, wait, dryRun bool
	sbatchArgs          []string
	// Slurm's jobs get one of these.
	task  shardOf
	merge bool
}

// A shardOf is zero if none was given.
type shardOf pipeline.Shard

func (s shardOf) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Number, s.Count)
}

func parseShard(text string) (shardOf, error) {
	i, n, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(i)
	count, countErr := strconv.Atoi(n)
	if numberErr != nil || countErr != nil || number < 0 || number >= count {
		return shardOf{}, errors.New("not I/N with I from 0 to N-1, such as 0/8")
	}
	return shardOf{number, count}, nil
}

func (s *settings) addShardFlags(cmd *cobra.Command) {
	flags, h := cmd.Flags(), &s.shard
	flags.Var(parsed(&h.one, parseShard), "shard", "do only shard `I/N` of the job, with I from 0")
	flags.Var(atLeast(1, &h.count), "shards", "do the job as `N` shards and merge them; run it again to resume")
	flags.StringVar(&h.workDir, "work-dir", "", "keep the shards in the folder `DIR`")
	flags.BoolVar(&h.slurm, "slurm", false, "submit the shards to Slurm as a job array")
	flags.StringArrayVar(&h.sbatchArgs, "sbatch-arg", nil, "pass `ARG` to sbatch, as in --sbatch-arg=--time=30; repeatable")
	flags.BoolVar(&h.wait, "wait", false, "wait for the Slurm jobs, and exit as they do")
	flags.BoolVar(&h.dryRun, "dry-run", false, "print the Slurm scripts, and submit nothing")
	flags.Var(parsed(&h.task, parseShard), slurm.TaskFlag, "")
	flags.BoolVar(&h.merge, slurm.MergeFlag, false, "")
	flags.Lookup(slurm.TaskFlag).Hidden, flags.Lookup(slurm.MergeFlag).Hidden = true, true
}

func (s *shardSettings) wanted() bool { return s.one.Count > 0 || s.count > 0 }

func (s *shardSettings) check(cmd *cobra.Command) error {
	switch {
	case s.one.Count > 0 && s.count > 0:
		return errors.New("--shard does one part of a job and --shards does them all; give only one")
	case s.count > 0 && strings.TrimSpace(s.workDir) == "":
		return errors.New("--shards needs --work-dir, a folder for the finished shards")
	case s.count == 0 && (s.slurm || s.merge || s.task.Count > 0):
		return errors.New("--slurm needs --shards and --work-dir")
	case s.count == 0 && cmd.Flags().Changed("work-dir"):
		return errors.New("--work-dir needs --shards")
	case !s.slurm && (s.wait || s.dryRun || len(s.sbatchArgs) > 0):
		return errors.New("--wait, --dry-run and --sbatch-arg need --slurm")
	}
	return nil
}

// runShards is the whole of --shards, or the part of it that a Slurm job does.
func (s *settings) runShards(cmd *cobra.Command, job pipeline.Job, cfg pipeline.Config, writesRows bool) error {
	ctx, shards := cmd.Context(), int(min(s.shard.count, math.MaxInt32))
	if s.shard.slurm && writesRows && isStdout(s.output) {
		return errors.New("--slurm needs -o FILE, on a file system that the nodes share")
	}
	out, err := createLateOutput(ctx, s.output)
	if err != nil {
		return err
	}
	defer out.Discard()
	if writesRows {
		cfg.Output = out
	}
	work, err := pipeline.OpenWorkFolder(ctx, s.shard.workDir, shards, job, cfg)
	switch {
	case err != nil:
		return err
	case s.shard.slurm:
		return s.submit(cmd, work, shards)
	case s.shard.task.Count > 0:
		var own []int
		for shard := s.shard.task.Number; shard < shards; shard += s.shard.task.Count {
			own = append(own, shard)
		}
		return work.Do(ctx, own)
	}
	if !s.shard.merge {
		if err := s.doMissing(ctx, work, shards); err != nil {
			return err
		}
	}
	return s.conclude(ctx, func(ctx context.Context) (pipeline.Stats, error) {
		stats, err := work.Merge(ctx)
		if err != nil || !writesRows {
			return stats, err
		}
		return stats, out.Commit()
	})
}

func (s *settings) doMissing(ctx context.Context, work *pipeline.WorkFolder, shards int) error {
	missing, err := s.findMissing(ctx, work, shards)
	if err != nil {
		return err
	}
	return work.Do(ctx, missing)
}

func (s *settings) findMissing(ctx context.Context, work *pipeline.WorkFolder, shards int) ([]int, error) {
	// The file is written at the very end, which is too late to learn of a bad name.
	if _, err := createLateOutput(ctx, s.stats); err != nil {
		return nil, err
	}
	missing, err := work.Missing(ctx)
	if err == nil && len(missing) < shards && !s.quiet {
		fmt.Fprint(os.Stderr, grouped("%d of %d shards are done already\n", shards-len(missing), shards))
	}
	return missing, err
}
