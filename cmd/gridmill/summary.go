package main

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/solver/logic"
)

// grouped formats numbers with commas between the thousands.
func grouped(format string, args ...any) string {
	return message.NewPrinter(language.English).Sprintf(format, args...)
}

func plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped("%d %s", n, noun)
}

func summary(s pipeline.Stats) string {
	text := plural(s.Records, "record")
	separator := ": "
	for _, part := range []struct {
		count int64
		name  string
	}{
		{s.Unique, "unique"}, {s.Solved, "solved"}, {s.Multiple, "multiple"}, {s.Unsolvable, "unsolvable"},
		{s.GaveUp, "gave-up"}, {s.Malformed, "malformed"},
	} {
		if part.count > 0 {
			text += separator + grouped("%d %s", part.count, part.name)
			separator = ", "
		}
	}
	if s.SkippedLines > 0 {
		text += fmt.Sprintf(" (%s skipped)", plural(s.SkippedLines, "title or header line"))
	}
	text += "\n" + histogram(s.Tiers)
	text += grouped("%.3f s, %.0f puzzles/s, %s, kernel %s\n", s.Seconds, s.PuzzlesPerSecond(), plural(int64(s.Workers), "worker"), s.Kernel)
	return text + verdict(s)
}

// verdict is the last line, for a job that answers a question.
func verdict(s pipeline.Stats) string {
	switch s.Job {
	case "verify":
		return grouped("%d passed, %d failed, %s\n", s.Records-s.Failed, s.Failed, plural(s.Wrong, "wrong answer"))
	case "dedupe":
		return grouped("%d kept, %s dropped\n", s.Rows, plural(s.Duplicates, "duplicate"))
	case "overlap":
		// Rounding must not turn a few into none, or most into all.
		percent := 100 * float64(s.Matches) / float64(max(s.Records, 1))
		if s.Matches > 0 && s.Matches < s.Records {
			percent = min(max(percent, 0.01), 99.99)
		}
		return grouped("%d of %d records of B (%.2f%%) are in A\n", s.Matches, s.Records, percent)
	case "augment":
		return plural(s.Rows, "row") + " written\n"
	}
	return ""
}

func histogram(tiers map[string]int64) (text string) {
	const width = 30
	var total int64
	for _, n := range tiers {
		total += n
	}
	for tier := logic.Naked; tier <= logic.Deep && total > 0; tier++ {
		n := tiers[tier.String()]
		bar := strings.Repeat("#", int((n*width+total-1)/total))
		text += strings.TrimRight(grouped("  %-8s %12d %5.1f%% %s", tier.String(), n, 100*float64(n)/float64(total), bar), " ") + "\n"
	}
	return text
}
