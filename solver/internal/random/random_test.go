package random

import (
	"slices"
	"testing"
)

func TestIsSplitMix64(t *testing.T) {
	var s Source
	for _, want := range []uint64{0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F} {
		if got := s.Uint64(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestStreamNeverChanges(t *testing.T) {
	s := New(1, Generate, 2).Fork(3)
	items := []uint8{0, 1, 2, 3, 4, 5}
	s.Shuffle(items)
	if want := []uint8{1, 0, 4, 3, 5, 2}; !slices.Equal(items, want) {
		t.Errorf("shuffled to %v, want %v", items, want)
	}
	if got, want := s.Below(1e12), uint64(659654105918); got != want {
		t.Errorf("drew %d, want %d", got, want)
	}
}

func TestKeysGiveDistinctStreams(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for _, purpose := range []Purpose{Augment, Generate, Minimize} {
			for i := range uint64(400) {
				s := New(seed, purpose, i/20).Fork(i % 20)
				for range 4 {
					draw := s.Uint64()
					if seen[draw] {
						t.Fatalf("seed %d, purpose %d, item %d repeats another stream", seed, purpose, i)
					}
					seen[draw] = true
				}
			}
		}
	}
}

// With this bound, a draw that never rejected would give multiples of 3 half of the time.
func TestBelowIsUnbiased(t *testing.T) {
	s := New(1, Augment, 0)
	var counts [3]int
	for range 30000 {
		counts[s.Below(3<<62)%3]++
	}
	if slices.Min(counts[:]) < 9600 || slices.Max(counts[:]) > 10400 {
		t.Errorf("remainders came %v times, want about 10000 each", counts)
	}
}
