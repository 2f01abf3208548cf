package match_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/format/pgn"
)

// nosyBot says on stderr what it can reach, and then knows one move.
const nosyBot = `
can() { if (eval "$2") >/dev/null 2>&1; then echo "can $1"; else echo "cannot $1"; fi >&2; }
can "write to /tmp" "rm \"\$(mktemp)\""
can "write to its folder" "touch note"
touch HERE/note 2>/dev/null
can "read a classmate" "cat 'HERE/can/bot.sh'"
can "read the roster" "cat 'HERE/class.csv'"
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

func needSandbox(d desk) {
	if output, err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").CombinedOutput(); err != nil {
		if os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" && errors.Is(err, exec.ErrNotFound) {
			d.Fatal(err)
		}
		d.Skipf("bubblewrap does not run here: %v %s", err, output)
	}
}

func TestWhatARostersBotCanReach(t *testing.T) {
	const own, shared = "sh bot.sh,ayşe ışık", "sh 'ayşe ışık/bot.sh',"
	for name, test := range map[string]struct {
		row, flag string
		confined  bool
	}{
		"by default":         {own, "--seed=1", true},
		"in a shared folder": {shared, "--seed=1", true},
		"by its whole path":  {"sh 'HERE/ayşe ışık/bot.sh',empty", "--seed=1", true},
		"under the script":   {own, "--wrap=../../../examples/sandbox.sh", true},
		"with no sandbox":    {own, "--no-sandbox", false},
		"under a wrapper":    {own, "--wrap=env", false},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			needSandbox(d)
			here := strings.NewReplacer("HERE", d.folder)
			d.write("ayşe ışık/bot.sh", here.Replace(nosyBot))
			d.write("can/bot.sh", here.Replace(nosyBot))
			d.write("empty/.keep", "")
			roster := d.write("class.csv", here.Replace("name,command,folder\nAyşe,"+test.row+"\nCan,sh can/bot.sh,\n"))
			r := d.play("--roster", roster, "--openings", d.write("o.txt", "rrrr/rrrr/bbbb/bbb1 b"), test.flag)
			d.equal("endings", r.Endings, map[string]int{"normal": 2})
			log, verb := d.read("games-logs/01-Ayşe/stderr.log"), "can "
			if test.confined {
				verb = "cannot "
				d.mentions(log, "cannot see the referee", "networks: lo: end")
			}
			d.mentions(log, "can write to /tmp", "can write to its folder",
				verb+"read a classmate", verb+"read the roster", verb+"read the environment")
			d.equal("its note is kept", d.exists("note"), !test.confined)
		})
	}
}

func TestWhatABotSeesOfASharedFolder(t *testing.T) {
	d := newDesk(t)
	needSandbox(d)
	const looking = `for f in $(find . -type f); do cat "$f" >/dev/null 2>&1 && echo "$f"; done | sort | xargs echo sees >&2`
	_, loop, _ := strings.Cut(nosyBot, "\nwhile")
	playing := "\nwhile" + loop
	for _, bot := range []string{"ada.sh", "ada_b.sh", "bots/bo/bot.sh", "Cem.sh", "bots/di/bot.sh"} {
		d.write(bot, looking+playing)
	}
	for _, file := range strings.Fields(`ada_search.sh ada/book adam.txt ada_b.cpp cem$1.class bots/bo/book bots/left/bot.sh
		download.zip marks.csv .secret library/rules.sh given/rules.sh named.csv`) {
		d.write(file, "")
	}
	roster := d.write("class.csv", "name,command\nAda,sh ada.sh --book=named.csv\nAda B,sh ada_b.sh\n"+
		"Bo,sh bots/bo/bot.sh\nCem,sh Cem.sh\nDi,sh bots/di/bot.sh\n")
	openings := d.write("o.txt", "rrrr/rrrr/bbbb/bbb1 b")
	r := d.play("--roster", roster, "--openings", openings, "--share", d.path("given"), "--tournament=gauntlet")
	d.mentions(r.Notices, "--share PATH: download.zip, left, library, marks.csv, named.csv")
	for player, own := range map[string]string{
		"01-Ada": "./ada.sh ./ada/book ./ada_search.sh ./named.csv",
		"03-Bo":  "./bots/bo/book ./bots/bo/bot.sh",
		"04-Cem": "./Cem.sh ./cem$1.class",
	} {
		_, seen, _ := strings.Cut(d.read("games-logs/"+player+"/stderr.log"), "sees ")
		seen, _, _ = strings.Cut(seen, "\n")
		want := strings.Fields(own + " ./adam.txt ./games.pgn.lock ./given/rules.sh ./o.txt")
		d.equal("what "+player+" reads", slices.Sorted(strings.FieldsSeq(seen)), slices.Sorted(slices.Values(want)))
	}
}

func TestARosterWithNoWorkingSandboxIsNotPlayed(t *testing.T) {
	d := newDesk(t)
	d.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
	roster := d.roster([2]string{"Ayşe", botCommand("none")})
	status, output := d.under("PATH='"+d.path("bin")+"':$PATH", "easy", "--roster", roster)
	d.mentions(output, "AppArmor", "--no-sandbox")
	d.equal("status, a record, and a launch", []any{status, d.exists("games.pgn"), d.exists("pids.log")}, []any{1, false, false})
}

func TestTheSandboxStartsUnderLowerLimitsThanItsOwn(t *testing.T) {
	d := newDesk(t)
	needSandbox(d)
	status, output := d.under("ulimit -f 2000", d.bot("none"), "easy", "--sandbox")
	d.equal("the status, after "+output, status, 0)
}

func TestSandboxedBotsDoNotChangeByWhatTheyWrite(t *testing.T) {
	d := newDesk(t)
	needSandbox(d)
	args := slices.DeleteFunc(d.class("Ayşe none", "Can none"), func(flag string) bool { return flag == "--no-sandbox" })
	d.equal("notices", d.play(args...).Notices, "")
	d.keepGames(1, func(*pgn.Game) {})
	r := d.play(args...)
	d.equal("notices and games on resuming", []any{r.Notices, r.Games}, []any{"", 2})
}

func TestABotThatTheSandboxBreaksLosesNoGameOnResuming(t *testing.T) {
	d := newDesk(t)
	needSandbox(d)
	d.write("can/bot.sh", ". ../library/bot.sh")
	d.write("library/bot.sh", strings.ReplaceAll(nosyBot, "HERE", "/nowhere"))
	roster := d.write("class.csv", "name,command,folder\nAli,easy,\nCan,sh bot.sh,can\n")
	args := []string{"--roster", roster, "--openings", d.write("o.txt", "rrrr/rrrr/bbbb/bbb1 b"), "--resume"}
	d.play(append(args, "--no-sandbox")...)
	d.must(os.Remove(d.path("can/note")))
	d.keepGames(1, func(*pgn.Game) {})
	status, _, said := run(d.flags(args...)...)
	d.mentions(said, "Can has played", "--share")
	d.equal("status and games", []int{status, len(d.games("games.pgn"))}, []int{1, 1})
	d.equal("endings", d.play(append(args, "--share", d.path("library"))...).Endings, map[string]int{"normal": 2})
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
