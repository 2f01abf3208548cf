//go:build linux

package examples_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/foothold/internal/course/grade"
)

// autograde runs Gradescope's script on a submission, in the folders that the service makes.
func autograde(t *testing.T, files map[string]string) (results grade.Gradescope) {
	t.Helper()
	need(t, "bash", "python3")
	root := t.TempDir()
	write := func(path, text string) {
		path = filepath.Join(root, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	write("source/foothold", "#!/bin/sh\n"+asFoothold+`=1 exec "$TEST_PROGRAM" "$@"`)
	for name, text := range files {
		write("submission/"+name, text)
	}
	script := exec.Command("gradescope/run_autograder", "--skip", "rules", "--positions", "12", "--grace", "30s", "--deadline", "60s", "--startup", "60s")
	script.Env = append(os.Environ(), "AUTOGRADER="+root, "TEST_PROGRAM="+os.Args[0], "PATH=/usr/bin:"+os.Getenv("PATH"))
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	text, err := os.ReadFile(filepath.Join(root, "results", "results.json"))
	if err == nil {
		err = json.Unmarshal(text, &results)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestGradescopeGradesEachStarter(t *testing.T) {
	t.Parallel()
	for path, tool := range map[string]string{"python/bot.py": "python3", "java/Bot.java": "javac", "cpp/bot.cpp": "g++"} {
		t.Run(tool, func(t *testing.T) {
			need(t, tool)
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			results := autograde(t, map[string]string{"my work/" + path: string(source), "__MACOSX/" + path: ""})
			if len(results.Tests) != 5 {
				t.Fatalf("got %+v", results)
			}
			search, endgame := results.Tests[1], results.Tests[3]
			if search.Status != "failed" || search.Score >= 0.5 || endgame.Status != "passed" || endgame.Score != 1 || results.Score < 1 {
				t.Errorf("a starter has a sound search and another formula, but got %+v", results)
			}
		})
	}
}

func TestGradescopeTellsAStudentWhyNothingWasGraded(t *testing.T) {
	t.Parallel()
	need(t, "g++")
	for name, want := range map[string]string{"report.pdf": "exactly one file", "bot.cpp": "bot.cpp:1"} {
		if results := autograde(t, map[string]string{name: "\"not \xff code"}); results.Score != 0 || !strings.Contains(results.Output, want) {
			t.Errorf("%s: got %+v, want %q", name, results, want)
		}
	}
}
