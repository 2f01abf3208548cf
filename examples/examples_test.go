// Package examples_test runs the examples as the manual tells a student to.
package examples_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/foothold/internal/cli"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

// asFoothold makes the test binary stand in for the program, for a script that runs it.
const asFoothold = "FOOTHOLD_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asFoothold) != "" {
		os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// need skips a test that lacks a program, except in CI, which must have them all.
func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("%s is needed to run this example: %v", program, err)
		}
	}
}

func build(t *testing.T, compiler string, args ...string) {
	t.Helper()
	need(t, compiler)
	if output, err := exec.Command(compiler, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// runJSON runs a command, with time to spare for a busy machine, and decodes what it prints.
func runJSON(t *testing.T, result any, args ...string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	args = append(args, "--json", "--grace", "30s", "--deadline", "60s", "--startup", "60s")
	if status := cli.Run(args, nil, &stdout, &stderr); status != 0 {
		t.Fatalf("%q: status %d\n%s%s", args, status, &stdout, &stderr)
	}
	if err := json.Unmarshal(stdout.Bytes(), result); err != nil {
		t.Fatal(err)
	}
}

func testStarter(t *testing.T, command string, boards ...[]string) {
	for _, board := range boards {
		var checked check.Result
		runJSON(t, &checked, append([]string{"check", command}, board...)...)
		if passed := checked.With(check.OK); len(passed) != len(checked.Steps) {
			t.Errorf("%v: only %v went well: %+v", board, passed, checked)
		}
		var played struct {
			Games   int
			Players []struct{ Forfeits int }
		}
		runJSON(t, &played, append([]string{"match", command, "easy", "--games", "2", "--logs", t.TempDir()}, board...)...)
		if played.Games != 2 || played.Players[0].Forfeits != 0 {
			t.Errorf("%v: the match came to %+v", board, played)
		}
	}
}

func TestPythonStarter(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks a starter on several boards")
	}
	t.Parallel()
	need(t, "python3")
	testStarter(t, "python3 python/bot.py", nil, []string{"--game", "towers", "--size", "5"})
}

func TestGoStarter(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks a starter on several boards")
	}
	t.Parallel()
	bot := filepath.Join(t.TempDir(), "bot.exe")
	build(t, "go", "build", "-o", bot, "./go")
	testStarter(t, bot, []string{"--size", "5", "--fen"}, []string{"--game", "towers"})
}

func TestJavaStarter(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks a starter on several boards")
	}
	t.Parallel()
	need(t, "java")
	classes := t.TempDir()
	build(t, "javac", "--release", "11", "-d", classes, "java/Bot.java")
	testStarter(t, "java -cp "+classes+" Bot", nil, []string{"--game", "towers", "--size", "7"})
}

func TestCPlusPlusStarter(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks a starter on several boards")
	}
	t.Parallel()
	bot := filepath.Join(t.TempDir(), "bot.exe")
	build(t, "g++", "-std=c++17", "-o", bot, "cpp/bot.cpp")
	testStarter(t, bot, nil, []string{"--game", "towers", "--size", "5"})
}

func shellMatch(t *testing.T, args ...string) (string, error) {
	need(t, "sh")
	script := exec.Command("sh", append([]string{"shell/match.sh"}, args...)...)
	script.Env = append(os.Environ(), asFoothold+"=1", "FOOTHOLD="+os.Args[0], "GORACE=atexit_sleep_ms=0")
	output, err := script.CombinedOutput()
	return string(output), err
}

func TestShellMatchPlaysWholeGamesAndScoresThem(t *testing.T) {
	t.Parallel()
	output, err := shellMatch(t, "easy", "medium", "2")
	games := regexp.MustCompile(`(?m)^\d\. (\w+) - \w+: (\w+):(.*)$`).FindAllStringSubmatch(output, -1)
	if err != nil || len(games) != 2 || games[0][1] != "easy" || games[1][1] != "medium" {
		t.Fatalf("%v\n%s", err, output)
	}
	won := 0
	for i, game := range games {
		end, err := position.New(position.Cotanak).PlayText(strings.Fields(game[3])...)
		if err != nil || !end.Over() || end.Result().String() != game[2] {
			t.Errorf("%s: the moves end in %v, %v", game[0], end.Result(), err)
		}
		if end.MarginOf(position.Side(i)) > 0 {
			won++
		}
	}
	if want := "easy against medium: won " + "012"[won:won+1]; !strings.Contains(output, want) {
		t.Errorf("want %q in:\n%s", want, output)
	}
}

func TestShellMatchStopsOnAnUnknownStrategy(t *testing.T) {
	if output, err := shellMatch(t, "hardest"); err == nil || !strings.Contains(output, "hardest") || strings.Contains(output, "won") {
		t.Errorf("%v\n%s", err, output)
	}
}
