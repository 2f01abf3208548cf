//go:build unix

// Package endtoend_test tries the installed program from outside, as its users do.
package endtoend_test

import (
	"bufio"
	"context"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	// The import makes go test run these tests again when the program changes.
	_ "example.com/foothold/internal/cli"
)

const root = "../../.."

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "foothold")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder) //nolint:errcheck // only a temporary folder
	for name, value := range map[string]string{
		"GOBIN":         folder,
		"PATH":          folder + ":" + os.Getenv("PATH"),
		"FOOTHOLD_HOME": filepath.Join(folder, "home"),
		// With the profile, Go would compile every package a second time.
		"GOFLAGS": os.Getenv("GOFLAGS") + " -pgo=off",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	if output, err := exec.Command("go", "install", "-C", root, ".").CombinedOutput(); err != nil {
		log.Panicf("go install: %v\n%s", err, output)
	}
	m.Run()
}

// shell prepares a script, which is killed if it hangs.
func shell(t *testing.T, folder, script string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "bash", "-o", "pipefail", "-ec", script)
	command.Dir, command.WaitDelay = folder, time.Minute
	return command
}

// run is the output of a script that must succeed.
func run(t *testing.T, folder, script string) string {
	t.Helper()
	output, err := shell(t, folder, script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

// running is a program that has printed its first line, and whose input stays open.
type running struct {
	*exec.Cmd
	firstLine string
	stdout    io.ReadCloser
	stderr    strings.Builder
}

func start(t *testing.T, commandLine, input string) *running {
	t.Helper()
	r := &running{Cmd: shell(t, t.TempDir(), "exec "+commandLine)}
	r.Stderr = &r.stderr
	stdin, err := r.StdinPipe()
	if err == nil {
		r.stdout, err = r.StdoutPipe()
	}
	if err == nil {
		err = r.Start()
	}
	if err == nil {
		_, err = io.WriteString(stdin, input)
	}
	if err == nil {
		r.firstLine, err = bufio.NewReader(r.stdout).ReadString('\n')
	}
	if err != nil {
		t.Fatalf("%s: %v", commandLine, err)
	}
	return r
}

// end sends a signal, and returns the exit status.
func (r *running) end(t *testing.T, signal os.Signal) int {
	t.Helper()
	if err := r.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	_ = r.Wait() // The status tells.
	return r.ProcessState.ExitCode()
}

func TestASignalEndsWorkWithOneLine(t *testing.T) {
	for _, c := range []struct {
		commandLine, input string
		signal             os.Signal
	}{
		{"foothold --game towers", "go infinite\n", os.Interrupt},
		{"foothold --game towers", "isready\ngo perft 30\n", syscall.SIGTERM},
		{"foothold gtp --game towers --depth 60", "name\ngenmove black\n", os.Interrupt},
	} {
		r := start(t, c.commandLine, c.input)
		if status, want := r.end(t, c.signal), "foothold: "+c.signal.String()+" signal received\n"; status != 1 || r.stderr.String() != want {
			t.Errorf("%s: status %d, %q", c.commandLine, status, r.stderr.String())
		}
	}
}

func TestAClosedPipeEndsWorkInSilence(t *testing.T) {
	for _, line := range []string{"yes isready 2>&- | foothold", "yes name 2>&- | foothold gtp", "true | foothold solve --size 8 2>&1"} {
		got := run(t, t.TempDir(), line+` | head -n 1 >/dev/null || echo "status ${PIPESTATUS[1]}"`)
		if want := "status 141\n"; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestVersionNamesTheCommit(t *testing.T) {
	commit, err := exec.Command("git", "-C", root, "rev-parse", "HEAD").Output()
	if info, _ := os.Stat(filepath.Join(root, ".git")); err != nil || info == nil || !info.IsDir() {
		t.Skip("this is not a Git clone")
	}
	if got := run(t, root, "go install -buildvcs=true . && foothold --version"); !strings.Contains(got, "commit "+strings.TrimSpace(string(commit))) {
		t.Errorf("the commit is %s, but got %s", commit, got)
	}
}

func TestBashCompletes(t *testing.T) {
	const script = `eval "$(foothold completion bash)"
		COMP_LINE='foothold perft --game=t 3' COMP_POINT=23 _foothold
		echo "${COMPREPLY[@]}"`
	if got := run(t, t.TempDir(), script); got != "towers\n" {
		t.Errorf("got %q", got)
	}
}
