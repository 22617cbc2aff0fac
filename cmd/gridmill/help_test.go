package main

import (
	"strings"
	"testing"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRoot().Commands() {
		if !cmd.Hidden && !strings.Contains(cmd.Example, "gridmill "+cmd.Name()) {
			t.Errorf("%s has none", cmd.Name())
		}
	}
}
