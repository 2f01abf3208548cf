//go:build unix

package class

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

type files = map[string]string

// TestMain goes around any version manager's script for python3, which takes longer to start than a whole game.
func TestMain(m *testing.M) {
	if python, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output(); err == nil {
		_ = os.Setenv("PATH", filepath.Dir(string(python))+":"+os.Getenv("PATH")) // It is only quicker.
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func unavailable(t *testing.T, err error) {
	t.Helper()
	if err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func need(t *testing.T, programs ...string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs compilers or interpreters")
	}
	for _, program := range programs {
		_, err := exec.LookPath(program)
		unavailable(t, err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

func write(t *testing.T, folder string, content files) {
	t.Helper()
	for name, text := range content {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
}

// starter is the Python starter, with a statement in place of its shuffle, so that it uses no chance.
func starter(t *testing.T, statement string) string {
	t.Helper()
	need(t, "python3")
	source := read(t, "../../../examples/python/bot.py")
	if !strings.Contains(source, "random.shuffle(moves)") {
		t.Fatal("the starter has changed")
	}
	return strings.Replace(source, "random.shuffle(moves)", statement, 1)
}

// small is a quick run on a small board, with no sandbox, in which nothing depends on the machine's speed.
func small(t *testing.T, submissions files) Config {
	t.Helper()
	start, err := position.Start(position.Cotanak, 4)
	must(t, err)
	exam := grade.DefaultConfig(start)
	exam.Depth, exam.Positions, exam.Skip = 1, 2, []string{"rules", "pruning", "endgame", "accuracy"}
	config := Config{
		Submissions: t.TempDir(), Out: t.TempDir(), NoSandbox: true, BuildTime: 5 * time.Minute, Exam: exam, Opponents: 32, Seed: new(uint64(7)),
		Match: match.Config{
			Players: []player.Player{{Command: "easy"}}, Start: start, OpeningPlies: 2, Seed: 1, Format: match.RoundRobin, Games: 2, Memory: 512,
			Limit: player.Limit{Depth: 1}, Allowances: player.Allowances{Startup: time.Minute, Deadline: time.Minute, Grace: time.Minute}, Concurrency: 2,
		},
	}
	write(t, config.Submissions, submissions)
	return config
}

func sandboxed(t *testing.T, submissions files) Config {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the sandbox needs Linux")
	}
	need(t, "bwrap")
	if err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").Run(); err != nil {
		t.Skip("this system forbids namespaces: ", err)
	}
	config := small(t, submissions)
	config.NoSandbox = false
	return config
}

// diary keeps what an observer is told, and may end the run at some point of it.
type diary struct {
	mutex   sync.Mutex
	notices []string
	totals  map[string]int
	stop    func(stage string, done int)
}

func (d *diary) Notice(text string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.notices = append(d.notices, text)
}

func (d *diary) Progress(done, total int, stage string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.totals[stage] = total; d.stop != nil {
		d.stop(stage, done)
	}
}

func try(ctx context.Context, config Config, stop func(string, int)) (*Result, *diary, error) {
	d := &diary{totals: map[string]int{}, stop: stop}
	if err := config.Validate(); err != nil {
		return nil, d, err
	}
	result, err := Run(ctx, config, d)
	return result, d, err
}

func runClass(t *testing.T, config Config) (*Result, *diary) {
	t.Helper()
	result, d, err := try(t.Context(), config, nil)
	must(t, err)
	return result, d
}

func statuses(result *Result) map[string]Status {
	byName := map[string]Status{}
	for _, s := range result.Students {
		byName[s.label] = s.Status
	}
	return byName
}

func pageOf(t *testing.T, result *Result, label string) string {
	t.Helper()
	for _, s := range result.Students {
		if s.label == label {
			return read(t, result.out, s.Page)
		}
	}
	t.Fatalf("no student is %s", label)
	return ""
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.300q", part, text)
		}
	}
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in %.300q", part, text)
		}
	}
}
