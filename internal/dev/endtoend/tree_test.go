//go:build unix

package endtoend_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheTreePagesCommandsWork(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	const page = "docs/students/tree.md"
	folder := t.TempDir()
	tryConsole(t, folder, page)
	// The first example is shown whole.
	line, want, _ := strings.Cut(strings.TrimPrefix(code(t, page, "console"), "$ "), "\n")
	want, _, _ = strings.Cut(want, "$ ")
	if diff := cmp.Diff(want, run(t, folder, line)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for line := range strings.Lines(code(t, page, "sh")) {
		if got := run(t, folder, strings.TrimSpace(line)); strings.Contains(got, "error") || got == "" && !strings.Contains(line, " > ") {
			t.Errorf("%s printed %q", line, got)
		}
	}
}
