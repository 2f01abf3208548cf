//go:build unix

package endtoend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheLearningPageShowsWhatItsCommandsPrint(t *testing.T) {
	if _, err := exec.LookPath("python3"); testing.Short() || err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == "" {
		t.Skip("it takes Python some seconds")
	}
	t.Parallel()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "learn.py"), []byte(read(t, "examples/python/learn.py")), 0o600); err != nil {
		t.Fatal(err)
	}
	tryConsole(t, folder, "docs/students/learning.md")
}
