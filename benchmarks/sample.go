package benchmarks

import (
	"slices"
	"time"
)

// A sampler does some work, and returns its speed in puzzles a second.
type sampler func() (float64, error)

// A rate is a speed in puzzles a second.
type rate struct {
	Median float64 `json:"median"`
	// Spread is the fastest sample less the slowest, as a share of the median.
	Spread  float64   `json:"spread"`
	Samples []float64 `json:"samples"`
}

func newRate(samples []float64) rate {
	middle := median(samples)
	return rate{Median: middle, Spread: (slices.Max(samples) - slices.Min(samples)) / middle, Samples: samples}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// perSecond is finite even where a coarse clock saw no time pass.
func perSecond(puzzles int, elapsed time.Duration) float64 {
	return float64(puzzles) / max(elapsed, time.Nanosecond).Seconds()
}

// interleave has the samplers take turns, so that a drift in the machine's speed
// falls on all alike. The first round is the warm-up.
func interleave(repeats int, samplers []sampler) ([]rate, error) {
	samples := make([][]float64, len(samplers))
	for range 1 + repeats {
		for i, sample := range samplers {
			speed, err := sample()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], speed)
		}
	}
	rates := make([]rate, len(samplers))
	for i := range rates {
		rates[i] = newRate(samples[i][1:])
	}
	return rates, nil
}
