package endtoend_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const (
	// gradeClass has nothing that depends on the machine's speed. A folder of results follows it.
	gradeClass = "foothold class download --seed 9 --size 4 --depth 1 --grade-depth 2 --positions 8 " +
		"--skip accuracy,endgame --yardstick medium --concurrency 2 --out "
	// showResults prints all of a folder of results but the games' times.
	showResults = `cat *.csv; ls -A . students; sed 's/{[^}]*}//g' games.pgn | grep -E '^\[(White|Black|Result|Margin) '`
)

// undisturbed is a folder with a class's download, with the results of a run that nothing befell and the time it took.
func undisturbed(t *testing.T) (folder, results string, took time.Duration) {
	t.Helper()
	if testing.Short() {
		t.Skip("it grades a class many times")
	}
	folder = unpacked(t, "class")
	run(t, folder, `cd download; sed -i 's/random.shuffle(moves)/pass/' */bot.py
		mkdir Dee_504_assignsubmission_file; cp Ada*/bot.py Dee*; cd Dee*
		mv bot.py source.py; echo 'head -c 300000 /dev/zero >table && cp source.py made.py' >build.sh
		echo 'exec python3 made.py' >run.sh`)
	began := time.Now()
	run(t, folder, gradeClass+"fresh")
	return folder, run(t, filepath.Join(folder, "fresh"), showResults), time.Since(began)
}

func TestKillsAndStallsChangeNoGrade(t *testing.T) {
	folder, want, took := undisturbed(t)
	random := rand.New(rand.NewPCG(19, 0))
	signals := []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP, syscall.SIGKILL, syscall.SIGTERM}
	for round := range 8 {
		class := shell(t, folder, "exec "+gradeClass+"troubled")
		if err := class.Start(); err != nil {
			t.Fatal(err)
		}
		pause := func() { time.Sleep(time.Duration(random.Float64() * float64(took) / 4)) }
		pause()
		signal := signals[round%len(signals)]
		_ = class.Process.Signal(signal) // It may have finished.
		if signal == syscall.SIGSTOP {
			time.Sleep(6 * time.Second) // longer than the wait for a reply
			_ = class.Process.Signal(syscall.SIGCONT)
			pause()
			_ = class.Process.Kill()
		}
		_ = class.Wait()
	}
	run(t, folder, gradeClass+"troubled")
	if diff := cmp.Diff(want, run(t, filepath.Join(folder, "troubled"), showResults)); diff != "" {
		t.Errorf("(-undisturbed +troubled):\n%s", diff)
	}
}

func TestAFullDiskChangesNoGrade(t *testing.T) {
	folder, want, _ := undisturbed(t)
	const diskKiB = 8 << 10
	if exec.Command("bwrap", "--ro-bind", "/", "/", "--size", "4096", "--tmpfs", "/tmp", "true").Run() != nil {
		t.Skip("this bubblewrap cannot make a small disk")
	}
	// The disk lasts as long as the script, which gives it a little more room before each run.
	random, script := rand.New(rand.NewPCG(19, 1)), ""
	for room := 0; room < 900; room += 40 + random.IntN(200) {
		script += fmt.Sprintf("rm -f disk/ballast; head -c %dK /dev/zero >disk/ballast 2>/dev/null\n", diskKiB-room)
		script += gradeClass + "disk/out --no-sandbox >/dev/null 2>>said\n"
		script += "grep -hs -E 'build_failed|no_start|no_move' disk/out/students.csv >>blamed\n"
	}
	script += "rm disk/ballast; " + gradeClass + "disk/out --no-sandbox >/dev/null 2>&1; cd disk/out; " + showResults
	if err := os.WriteFile(filepath.Join(folder, "script"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	got := run(t, folder, fmt.Sprintf(`mkdir disk; bwrap --dev-bind / / --size %d --tmpfs "$PWD/disk" bash script`, diskKiB<<10))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-undisturbed +troubled):\n%s", diff)
	}
	if said := run(t, folder, "cat said"); !strings.Contains(said, "no space left") {
		t.Errorf("the disk never filled:\n%s", said)
	}
	for _, row := range lines(run(t, folder, "cat blamed")) {
		if row != "" && !strings.Contains(want, row) {
			t.Errorf("a student was blamed: %s", row)
		}
	}
}

func TestAReleasedFolderKeepsASeedThatItWasGiven(t *testing.T) {
	folder := unpacked(t, "class")
	run(t, folder, `sed -i 's/"seed":1,/"seed":42,/' results/state/grades/*; echo mine >results/students/notes-12345678.html`)
	said := run(t, folder, `mkdir -p other/a other/b; touch other/a/x.pdf other/b/x.pdf; ! foothold class other --out results`)
	if !strings.Contains(said, "shares no student") {
		t.Errorf("another class's download gave: %s", said)
	}
	result := leaves(t, run(t, folder, "foothold class other --out results --overwrite --json 2>/dev/null"))
	if pages := lines(run(t, folder, "ls results/students")); result[".seed"] != 42.0 || len(pages) != 3 {
		t.Errorf("the seed is %v, and the pages are %v", result[".seed"], pages)
	}
}
