//go:build linux

package examples_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/foothold/internal/course/grade"
)

// autograde runs Gradescope's script on a submission, in the folders that the service makes.
func autograde(t *testing.T, files map[string]string, flags ...string) (results grade.Gradescope) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds and grades a bot")
	}
	need(t, "bash", "python3", "bwrap")
	if exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").Run() != nil {
		t.Skip("bubblewrap does not run here")
	}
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
	script.Args = append(script.Args, flags...)
	script.Env = append(os.Environ(), "GRADERS_TOKEN=x", "AUTOGRADER="+root, "TEST_PROGRAM="+os.Args[0], "PATH="+root+"/submission/bin:/usr/bin:"+os.Getenv("PATH"))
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
	for name, want := range map[string]string{"report.pdf": "No bot was found", "bot.cpp": "bot.cpp:1"} {
		if results := autograde(t, map[string]string{name: "#include <x>\nint main() { \xff }"}); results.Score != 0 || results.Format != "text" || !strings.Contains(results.Output, want) {
			t.Errorf("%s: got %+v, want %q", name, results, want)
		}
	}
}

func TestGradescopeKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	const spy = `cat /proc/*/cmdline /proc/*/environ 2>/dev/null | grep -aqE 'GRADERS_TOKE[N]|cotanak.--strateg[y]' && echo sees >&2
echo "as $(id -u)" >&2; exit 1`
	for name, want := range map[string]string{"README": fmt.Sprint("as ", os.Getuid()), "bin/bwrap": "as 65534"} {
		t.Run(name, func(t *testing.T) {
			if name == "bin/bwrap" && os.Getuid() != 0 {
				t.Skip("only root can do without a sandbox")
			}
			results := autograde(t, map[string]string{"build.sh": spy, "run.sh": "", name: "#!/bin/sh\nexit 1"})
			if !strings.Contains(results.Output, want) || strings.Contains(results.Output, "sees") {
				t.Errorf("got %+v", results)
			}
		})
	}
}

func TestGradescopeDrawsItsPositionsAndWeightsItsSteps(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("python/bot.py")
	if err != nil {
		t.Fatal(err)
	}
	outputs := map[string]bool{}
	for range 2 {
		results := autograde(t, map[string]string{"bot.py": string(source)}, "--marks", "search=35,endgame=15")
		if search := results.Tests[1]; search.MaxScore != 35 || results.Score != search.Score+15 {
			t.Errorf("got %+v", results)
		}
		outputs[results.Tests[1].Output+results.Tests[4].Output] = true
	}
	if len(outputs) != 2 {
		t.Errorf("two runs asked the same positions: %v", outputs)
	}
}
