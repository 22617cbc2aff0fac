package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Available says why jobs cannot be submitted from here.
func Available() error {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("--slurm needs sbatch, which is not on the PATH; run this on a login node, or leave out --slurm to do the shards here")
	}
	return nil
}

func call(ctx context.Context, stdin, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	// From inside another job, this would reach our tasks as if it were their own grant.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SLURM_CPUS_PER_TASK=") })
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s failed (%w): %s", program, err, strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimSpace(string(out)), err
}

var arrayLimits = regexp.MustCompile(`(?i)(?:MaxArraySize\s*|max_array_tasks)=\s*(\d+)`)

// ArrayWidth returns how many tasks an array for so many shards may have.
func ArrayWidth(ctx context.Context, shards int) (int, error) {
	config, err := call(ctx, "", "scontrol", "show", "config")
	if err != nil {
		// It is Slurm's default, and sbatch will say if that is too many.
		return min(shards, 1001), ctx.Err()
	}
	for _, match := range arrayLimits.FindAllStringSubmatch(config, -1) {
		if limit, err := strconv.Atoi(match[1]); err == nil {
			shards = min(shards, limit)
		}
	}
	if shards == 0 {
		return 0, errors.New("this cluster allows no job arrays (MaxArraySize is 0); submit a job for each --shard I/N instead")
	}
	return shards, nil
}

// Jobs are the numbers that Slurm gave. Array is empty if only the merge was left to do.
type Jobs struct {
	Array, Merge string
	cluster      []string // the flag that names it, if it is not the local one
}

var parsableJob = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?$`)

func (j *Jobs) submit(ctx context.Context, script string, args []string) (string, error) {
	answer, err := call(ctx, script, "sbatch", args...)
	if err != nil {
		return "", err
	}
	match := parsableJob.FindStringSubmatch(answer)
	if match == nil {
		return "", fmt.Errorf("sbatch gave no job number, but %q", answer)
	}
	if match[2] != "" && slices.ContainsFunc(args, namesCluster) {
		j.cluster = []string{"--clusters=" + match[2]}
	}
	return match[1], nil
}

func namesCluster(arg string) bool {
	return strings.HasPrefix(arg, "-M") || strings.HasPrefix(arg, "--cluster")
}

// Submit queues the jobs.
func (b *Batch) Submit(ctx context.Context) (jobs Jobs, err error) {
	if err := os.MkdirAll(b.Logs(), 0o777); err != nil {
		return jobs, err
	}
	if len(b.Missing) > 0 {
		if jobs.Array, err = jobs.submit(ctx, b.taskScript(), b.taskArgs()); err != nil {
			return jobs, err
		}
	}
	jobs.Merge, err = jobs.submit(ctx, b.mergeScript(), append(b.mergeArgs(jobs.Array), jobs.cluster...))
	if err != nil && jobs.Array != "" {
		err = fmt.Errorf("%w\nThe shards are queued as job %s, without a merge; run the command again when they are done", err, jobs.Array)
	}
	return jobs, err
}
