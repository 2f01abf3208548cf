//go:build unix

package endtoend_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Every package is initialised before the engine can answer, whether or not the engine uses it. Allocations stand in
// for the time, since they do not vary with the machine's load. The cure for too many is sync.OnceValue.
func TestLittleIsDoneBeforeMain(t *testing.T) {
	const budget, worthNaming = 2000, 50
	trace := run(t, t.TempDir(), "GODEBUG=inittrace=1 foothold </dev/null")
	total := 0
	var largest []string
	for _, line := range regexp.MustCompile(`(?m)^init \S+ .* (\d+) allocs$`).FindAllStringSubmatch(trace, -1) {
		allocations, _ := strconv.Atoi(line[1])
		total += allocations
		if allocations > worthNaming {
			largest = append(largest, line[0])
		}
	}
	if total == 0 || total > budget {
		t.Errorf("%d allocations, of %d allowed. The largest are:\n%s", total, budget, strings.Join(largest, "\n"))
	}
}
