package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// An outcome is how a program did on a set.
type outcome string

const (
	passed   outcome = "ok"
	wrong    outcome = "wrong"
	crashed  outcome = "crashed"
	timedOut outcome = "timed-out"
)

// A failure is a program's fault, where any other error is the harness's.
type failure struct {
	outcome outcome
	detail  string
}

func (f *failure) Error() string { return string(f.outcome) + ": " + f.detail }

type program struct {
	Name    string `json:"name"`
	Command string `json:"command"`
}

// A programResult has figures only if the program passed every run.
type programResult struct {
	program
	Outcome    outcome `json:"status"`
	Detail     string  `json:"detail,omitempty"`
	Unchecked  int     `json:"unchecked"`
	Rate       rate    `json:"puzzles_per_second,omitzero"`
	Seconds    float64 `json:"seconds,omitzero"`
	CPUSeconds float64 `json:"cpu_seconds,omitzero"`
}

func (h *harness) settlePrograms() error {
	if len(h.Peers) == 0 {
		return nil
	}
	h.programs = []program{{"gridmill", fmt.Sprintf("%s solve -q -j %d --kernel %s", shellQuote(h.Executable), h.Workers, h.kernels[0])}}
	for _, peer := range h.Peers {
		name, command, _ := strings.Cut(peer, "=")
		name, command = strings.TrimSpace(name), strings.TrimSpace(command)
		if name == "" || command == "" {
			return fmt.Errorf("the peer %q is not NAME=COMMAND", peer)
		}
		if slices.ContainsFunc(h.programs, func(p program) bool { return p.Name == name }) {
			return fmt.Errorf("two programs are named %q; give the peer another name", name)
		}
		h.programs = append(h.programs, program{name, command})
	}
	return nil
}

func (h *harness) measurePrograms(ctx context.Context, s *set) ([]programResult, error) {
	dir, err := os.MkdirTemp("", "gridmill-bench-")
	if err != nil {
		return nil, err
	}
	remove := func() { _ = os.RemoveAll(dir) }
	defer remove()
	// An interrupted program may exit before this function returns.
	defer context.AfterFunc(ctx, remove)()
	stage := newStage(dir, s, h.Timeout)

	results := make([]programResult, len(h.programs))
	cpuSeconds := make([][]float64, len(h.programs))
	var samplers []sampler
	for i, p := range h.programs {
		result := &results[i]
		*result = programResult{program: p, Outcome: passed}
		samplers = append(samplers, func() (float64, error) {
			if result.Outcome != passed {
				return 0, nil
			}
			run, err := stage.run(ctx, p.Command)
			if failed, ok := errors.AsType[*failure](err); ok {
				result.Outcome, result.Detail, err = failed.outcome, failed.detail, ctx.Err()
			}
			result.Unchecked, cpuSeconds[i] = run.unchecked, append(cpuSeconds[i], run.cpu.Seconds())
			return perSecond(s.Puzzles, run.elapsed), err
		})
	}
	rates, err := interleave(h.Repeats, samplers)
	if err != nil {
		return nil, err
	}
	for i := range results {
		if result := &results[i]; result.Outcome == passed {
			result.Rate, result.Seconds, result.CPUSeconds = rates[i], float64(s.Puzzles)/rates[i].Median, median(cpuSeconds[i][1:])
		}
	}
	return results, nil
}
