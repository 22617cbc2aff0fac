package pipeline

import (
	"encoding/json"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/logic"
)

// Stats is the summary of a run. A job that needs no search counts no status but Malformed.
type Stats struct {
	Job     string `json:"job"`
	Records int64  `json:"records"`

	Unique     int64 `json:"unique"`
	Multiple   int64 `json:"multiple"`
	Unsolvable int64 `json:"unsolvable"`
	Malformed  int64 `json:"malformed"`
	Solved     int64 `json:"solved"`
	GaveUp     int64 `json:"gave-up"`

	// Wrong counts the stored answers that [Verify] found wrong, and Failed the
	// records with a fault of any kind.
	Wrong  int64 `json:"wrong"`
	Failed int64 `json:"failed"`
	// Duplicates counts the records that [Dedupe] dropped.
	Duplicates int64 `json:"duplicates"`
	// Matches counts the records that [Overlap] found in its reference, and
	// ReferenceMalformed those of the reference that it could not read.
	Matches            int64 `json:"matches"`
	ReferenceMalformed int64 `json:"reference_malformed"`
	// Tiers counts the rows by tier name, if that field was written.
	Tiers map[string]int64 `json:"tiers,omitempty"`

	SkippedLines int64   `json:"skipped_lines"`
	Rows         int64   `json:"rows"`
	BytesIn      int64   `json:"bytes_in"`
	BytesOut     int64   `json:"bytes_out"`
	Seconds      float64 `json:"seconds"`
	Workers      int     `json:"workers"`
	Kernel       string  `json:"kernel"`
}

// statsVersion is the version of the JSON form.
const statsVersion = 1

// PuzzlesPerSecond returns the throughput.
func (s Stats) PuzzlesPerSecond() float64 {
	if s.Seconds == 0 {
		return 0
	}
	return float64(s.Records) / s.Seconds
}

// Clean reports whether the run found nothing to object to: no record that was
// malformed, given up on, faulted by [Verify] or matched by [Overlap].
func (s Stats) Clean() bool {
	return s.Malformed+s.GaveUp+s.Failed+s.Matches+s.ReferenceMalformed == 0
}

// MarshalJSON leaves out the counts that the job does not make: "wrong": 0
// must mean that the answers were checked.
func (s Stats) MarshalJSON() ([]byte, error) {
	type plain Stats
	of := func(job string, count *int64) *int64 {
		if s.Job != job {
			return nil
		}
		return count
	}
	return json.Marshal(struct {
		Version int `json:"format_version"`
		plain
		PuzzlesPerSecond   float64 `json:"puzzles_per_second"`
		Wrong              *int64  `json:"wrong,omitempty"`
		Failed             *int64  `json:"failed,omitempty"`
		Duplicates         *int64  `json:"duplicates,omitempty"`
		Matches            *int64  `json:"matches,omitempty"`
		ReferenceMalformed *int64  `json:"reference_malformed,omitempty"`
	}{
		statsVersion, plain(s), s.PuzzlesPerSecond(), of("verify", &s.Wrong), of("verify", &s.Failed),
		of("dedupe", &s.Duplicates), of("overlap", &s.Matches), of("overlap", &s.ReferenceMalformed),
	})
}

// include adds a shard's statistics. Its seconds add up too.
func (s *Stats) include(o *Stats) {
	t := tally{records: o.Records, skipped: o.SkippedLines, rows: o.Rows, wrong: o.Wrong, failed: o.Failed}
	t.statuses = [...]int64{
		solver.Unique: o.Unique, solver.Multiple: o.Multiple, solver.Unsolvable: o.Unsolvable,
		solver.Solved: o.Solved, solver.GaveUp: o.GaveUp, solver.Malformed: o.Malformed,
	}
	for tier := range t.tiers {
		t.tiers[tier] = o.Tiers[logic.Tier(tier).String()]
	}
	s.add(&t)
	s.BytesIn += o.BytesIn
	s.Seconds += o.Seconds
	s.Workers = max(s.Workers, o.Workers)
	if !strings.Contains(s.Kernel, o.Kernel) {
		s.Kernel = strings.TrimPrefix(s.Kernel+"+"+o.Kernel, "+")
	}
}

// A tally is one task's share of the counts.
type tally struct {
	records, skipped, rows             int64
	wrong, failed, duplicates, matches int64
	statuses                           [solver.Malformed + 1]int64
	tiers                              [logic.Deep + 1]int64
}

func (s *Stats) add(t *tally) {
	s.Records += t.records
	s.SkippedLines += t.skipped
	s.Rows += t.rows
	s.Wrong += t.wrong
	s.Failed += t.failed
	s.Duplicates += t.duplicates
	s.Matches += t.matches
	s.Unique += t.statuses[solver.Unique]
	s.Multiple += t.statuses[solver.Multiple]
	s.Unsolvable += t.statuses[solver.Unsolvable]
	s.Malformed += t.statuses[solver.Malformed]
	s.Solved += t.statuses[solver.Solved]
	s.GaveUp += t.statuses[solver.GaveUp]
	for tier, n := range t.tiers {
		if n == 0 {
			continue
		}
		if s.Tiers == nil {
			s.Tiers = map[string]int64{}
		}
		s.Tiers[logic.Tier(tier).String()] += n
	}
}
