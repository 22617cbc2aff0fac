package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/solver/logic"
)

// A value is a flag that a function parses.
type value[T any] struct {
	into  *T
	parse func(string) (T, error)
}

func parsed[T any](into *T, parse func(string) (T, error)) value[T] { return value[T]{into, parse} }

func (v value[T]) String() string { return fmt.Sprint(*v.into) }
func (v value[T]) Type() string   { return "value" }

func (v value[T]) Set(text string) (err error) {
	*v.into, err = v.parse(text)
	return err
}

// oneOf has its first choice as the default.
func oneOf(into *string, choices ...string) value[string] {
	*into = choices[0]
	return parsed(into, func(text string) (string, error) {
		if text = strings.ToLower(text); !slices.Contains(choices, text) {
			return "", fmt.Errorf("not one of %s", strings.Join(choices, ", "))
		}
		return text, nil
	})
}

// decimal reads 010 as ten, where the flag library would read eight.
func decimal(into *uint64) value[uint64] { return atLeast(0, into) }

func atLeast(least uint64, into *uint64) value[uint64] {
	return parsed(into, func(text string) (uint64, error) {
		n, err := strconv.ParseUint(strings.ReplaceAll(text, "_", ""), 10, 64)
		if err != nil || n < least {
			return 0, fmt.Errorf("not a whole number from %d up", least)
		}
		return n, nil
	})
}

// A clueRange is zero if none was given.
type clueRange struct{ min, max int }

func (r clueRange) String() string {
	if r == (clueRange{}) {
		return ""
	}
	return fmt.Sprintf("%d-%d", r.min, r.max)
}

func parseClueRange(text string) (clueRange, error) {
	low, high, isRange := strings.Cut(text, "-")
	if !isRange {
		high = low
	}
	least, lowErr := strconv.Atoi(strings.TrimSpace(low))
	most, highErr := strconv.Atoi(strings.TrimSpace(high))
	if lowErr != nil || highErr != nil || least > most || most < 1 || most > 81 {
		return clueRange{}, errors.New("not a number or a range MIN-MAX of at most 81, such as 24-30")
	}
	return clueRange{least, most}, nil
}

type tierList []logic.Tier

func (l *tierList) Type() string { return "list" }

func (l *tierList) String() string {
	var names []string
	for _, tier := range *l {
		names = append(names, tier.String())
	}
	return strings.Join(names, ",")
}

func (l *tierList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		tier, err := logic.ParseTier(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		*l = append(*l, tier)
	}
	return nil
}

const tierNames = "naked, hidden, locked, subsets, fish, trial and deep"
