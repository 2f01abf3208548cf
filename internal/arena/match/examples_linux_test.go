package match_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// nosyBot says on stderr what it can reach, and then knows one move.
const nosyBot = `
can() { if (eval "$2") >/dev/null 2>&1; then echo "can $1"; else echo "cannot $1"; fi >&2; }
can "read its folder" "cat bot.sh"
can "write to /tmp" "rm \"\$(mktemp)\""
can "write to its folder" "touch note"
can "read a classmate" "cat ../can/bot.sh"
can "read the environment" "printenv GORACE"
can "see the referee" "grep -q test.timeou[t] /proc/[0-9]*/cmdline"
echo "networks:" $(grep -o '^ *[a-z0-9]*:' /proc/net/dev) "end" >&2
while read -r word rest; do
	case $word in
	ugi) echo ugiok ;;
	isready) echo readyok ;;
	go) echo bestmove d1 ;;
	esac
done
`

func TestTheSandboxRecipe(t *testing.T) {
	d := newDesk(t)
	if output, err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").CombinedOutput(); err != nil {
		if os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" && errors.Is(err, exec.ErrNotFound) {
			t.Fatal(err)
		}
		t.Skipf("bubblewrap does not run here: %v %s", err, output)
	}
	d.write("ayşe ışık/bot.sh", nosyBot)
	d.write("can/bot.sh", nosyBot)
	args := []string{
		"easy", "--roster", d.write("class.csv", "name,command,folder\nAyşe,sh bot.sh,ayşe ışık\n"),
		"--openings", d.write("o.txt", "rrrr/rrrr/bbbb/bbb1 b"), "--overwrite",
	}
	d.play(append(args, "--logs", d.path("free"))...)
	d.mentions(d.read("free/02-Ayşe/stderr.log"), "can write to its folder", "can read a classmate", "can read the environment")

	r := d.play(append(args, "--wrap", "../../../examples/sandbox.sh", "--memory=100")...)
	d.equal("endings", r.Endings, map[string]int{"normal": 2})
	d.mentions(d.read("games-logs/02-Ayşe/stderr.log"), "can read its folder", "can write to /tmp", "cannot write to its folder",
		"cannot read a classmate", "cannot read the environment", "cannot see the referee", "networks: lo: ")
}

func TestTheSlurmScript(t *testing.T) {
	d := newDesk(t)
	script, err := filepath.Abs("../../../examples/slurm/match.sbatch")
	d.must(err)
	d.must(os.Symlink(self, d.path("foothold")))
	for _, id := range []int{1, 2, 1} {
		task := exec.Command("sh", script, "easy", "medium", "--games", "6")
		task.Dir = d.folder
		task.Env = append(os.Environ(), "PATH="+d.folder, fmt.Sprint("SLURM_ARRAY_TASK_ID=", id), "SLURM_ARRAY_TASK_COUNT=2", "SLURM_CPUS_PER_TASK=2")
		if output, err := task.CombinedOutput(); err != nil {
			t.Fatalf("task %d: %v\n%s", id, err, output)
		}
	}
	d.play("easy", "medium", "--games=6")
	d.equal("games", d.plays("shard-1-of-2.pgn", "shard-2-of-2.pgn"), d.plays("games.pgn"))
}

func TestTheSandboxRecipeSuitsAnOlderBubblewrap(t *testing.T) {
	d := newDesk(t)
	d.write("bin/bwrap", "#!/bin/sh\n[ $1 = --version ] && exec echo bubblewrap $VERSION\necho \"$@\"\n")
	for version, want := range map[string]bool{"0.6.1": false, "0.7.0": true, "0.11.0": true} {
		script := exec.Command("sh", "../../../examples/sandbox.sh", "true")
		script.Env = append(os.Environ(), "VERSION="+version, "PATH="+d.path("bin")+":"+os.Getenv("PATH"))
		words, err := script.Output()
		d.must(err)
		d.mentions(string(words), "--tmpfs /tmp")
		d.equal("--size is given to "+version, strings.Contains(string(words), "--size"), want)
	}
}
