//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// illegalBot speaks the protocol, and loses every game at its first move.
const illegalBot = `#!/bin/sh
while read -r word _; do
	case $word in ugi) echo ugiok ;; isready) echo readyok ;; go) echo bestmove h8 ;; quit) exit ;; esac
done`

func classArguments(t *testing.T) []string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{"in/ada/run.sh": illegalBot, "in/bo/run.sh": illegalBot, "in/cem/a.pdf": "", "roster.csv": "name\nAda\nBo\nCem\nDee\n"} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return append(strings.Fields("--json --no-sandbox --size 4 --depth 1 --deadline 60 --startup 60 --grade-depth 1 --positions 1 --skip rules,pruning,endgame,accuracy"),
		folder+"/in", "--out", folder+"/out", "--roster", folder+"/roster.csv")
}

func TestTheClassSlurmScriptLeavesOnlyThePagesToWrite(t *testing.T) {
	arguments, tools := classArguments(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(tools, "foothold"), []byte("#!/bin/sh\nprintf '%s\\n' \"$@\""), 0o755); err != nil {
		t.Fatal(err)
	}
	type result struct {
		Played, Reused int
		Students       []struct{ Name, Status string }
	}
	runClass := func(arguments []string) (r result) {
		var stdout, stderr strings.Builder
		if status := Run(arguments, nil, &stdout, &stderr); status != 0 || json.Unmarshal([]byte(stdout.String()), &r) != nil {
			t.Fatalf("status %d: %s%s", status, &stdout, &stderr)
		}
		return r
	}
	played := 0
	for _, id := range []string{"1", "2"} {
		task := exec.Command("/bin/sh", append([]string{"../../examples/slurm/class.sbatch"}, arguments...)...)
		task.Env = []string{"PATH=" + tools, "SLURM_ARRAY_TASK_ID=" + id, "SLURM_ARRAY_TASK_COUNT=2", "SLURM_CPUS_PER_TASK=1"}
		words, err := task.Output()
		if err != nil {
			t.Fatal(err)
		}
		shard := runClass(strings.Split(strings.TrimSpace(string(words)), "\n"))
		if played += shard.Played; shard.Played == 0 {
			t.Errorf("shard %s played no game", id)
		}
	}
	const want = "20 {0 20 [{Ada ok} {Bo ok} {Cem no_bot} {Dee missing}]}" // with three yardsticks, ten pairings
	if got := fmt.Sprint(played, runClass(append([]string{"class"}, arguments...))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestClassRefusesWrongFlagsBeforeAnyWork(t *testing.T) {
	for flags, want := range map[string]string{
		"--games 3":                      "even number",
		"--yardstick ./mine":             "built-in strategy",
		"--anchor Ada":                   "no player is named",
		"--tournament swiss --shard 1/2": "cannot slice a Swiss",
		"--build-time soon":              "--build-time",
		"--grade-depth 0":                "out of range",
	} {
		var stdout, stderr strings.Builder
		if status := Run(strings.Fields("class no-such.zip "+flags), nil, &stdout, &stderr); status != exitUsage || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d, %s", flags, status, &stderr)
		}
	}
}
