package logic

import (
	"fmt"
	"strings"
)

// Each enumeration has a table of names, indexed by value. A value that means
// "none" has the empty name.

func nameOf[T ~uint8](names []string, typeName string, value T) string {
	if int(value) >= len(names) || names[value] == "" {
		return fmt.Sprintf("%s(%d)", typeName, uint8(value))
	}
	return names[value]
}

func parseName[T ~uint8](names []string, noun, name string) (T, error) {
	var known []string
	for value, candidate := range names {
		if candidate == "" {
			continue
		}
		if strings.EqualFold(strings.TrimSpace(name), candidate) {
			return T(value), nil
		}
		known = append(known, candidate)
	}
	return 0, fmt.Errorf("unknown %s %q: the %ss are %s", noun, name, noun, strings.Join(known, ", "))
}
