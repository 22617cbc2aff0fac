//go:build !darwin && !windows

package benchmarks

import (
	"os"
	"strings"
)

// processorName is empty if the system does not tell.
func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	fields := map[string]string{}
	for line := range strings.Lines(string(info)) {
		key, value, _ := strings.Cut(line, ":")
		fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	// Linux on arm64 gives only codes.
	if fields["model name"] == "" && fields["CPU part"] != "" {
		return "Arm implementer " + fields["CPU implementer"] + " part " + fields["CPU part"]
	}
	return fields["model name"]
}
