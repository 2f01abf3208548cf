//go:build unix

package endtoend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// releasedFiles is a folder with a copy of the files that the released build wrote.
func releasedFiles(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(root, "testdata/released"))); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAMatchThatTheReleasedBuildBeganIsFinished(t *testing.T) {
	for _, name := range []string{"duel", "swiss", "shard"} {
		t.Run(name, func(t *testing.T) {
			folder, stored := filepath.Join(releasedFiles(t), "matches"), "testdata/released/matches/"+name
			run(t, folder, read(t, stored+".command"))
			begun := read(t, stored+".pgn")
			if whole := begun[:strings.LastIndex(begun, "[Event ")]; !strings.HasPrefix(run(t, folder, "cat "+name+".pgn"), whole) {
				t.Error("the games that were already played have changed")
			}
			standings := run(t, folder, "foothold report "+name+".pgn --csv - 2>/dev/null | cut -d, -f1-12")
			if diff := cmp.Diff(read(t, stored+".csv"), standings); diff != "" {
				t.Errorf("the standings differ from those of the released build's whole match (-want +got):\n%s", diff)
			}
		})
	}
}

func TestStatisticsThatTheReleasedBuildKeptAreReadAndAddedTo(t *testing.T) {
	folder := filepath.Join(releasedFiles(t), "statistics")
	t.Setenv("FOOTHOLD_HOME", ".")
	got := leaves(t, run(t, folder, "foothold stats --json"))
	for path, want := range leaves(t, read(t, "testdata/released/statistics/summary.json")) {
		if got[path] != want {
			t.Errorf("%s is %v, and was %v", path, got[path], want)
		}
	}
	if reviews := lines(run(t, folder, "foothold review games.pgn --nodes 1000 --json")); len(reviews) != 4 {
		t.Errorf("want 4 reviews, got %q", reviews)
	}
	run(t, folder, `foothold play --opponent easy --colour red "rrrr/rrrr/rrrr/rr1b r" <<<c1`)
	if after := leaves(t, run(t, folder, "foothold stats --json")); after[".games"] != 5.0 || after[".skipped"] != 0.0 {
		t.Errorf("after a fifth game, %v are counted and %v skipped", after[".games"], after[".skipped"])
	}
}

func TestTrainingThatTheReleasedBuildBeganGoesOn(t *testing.T) {
	folder := releasedFiles(t)
	said := run(t, folder, `gzip -d training/01.weights.gz
		foothold train training --generations 2 --games 12 --depth 1 --exact-from 24 --pairs 2
		foothold --strict --game towers --eval-file training/02.weights <<<'go depth 1'`)
	for _, want := range []string{"01.weights: already trained", "02.weights: fitted to 874 positions, with 74 held out", "bestmove"} {
		if !strings.Contains(said, want) {
			t.Errorf("want %q in:\n%s", want, said)
		}
	}
	if diff := cmp.Diff(read(t, "testdata/released/training/02.finished"), run(t, folder, "cat training/02.games")); diff != "" {
		t.Errorf("the games differ from those that the released build went on to play (-want +got):\n%s", diff)
	}
}

// unpacked is a copy of a folder that the released build left, whose bots are in Python.
func unpacked(t *testing.T, name string) string {
	t.Helper()
	if exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "python3", "--version").Run() != nil {
		if os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" {
			t.Fatal("this test needs Python and a working sandbox")
		}
		t.Skip("this test needs Python and a working sandbox")
	}
	folder := releasedFiles(t)
	run(t, folder, "tar -xf "+name+".tar.gz")
	return filepath.Join(folder, name)
}

func TestAClassThatTheReleasedBuildGradedKeepsItsWork(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs bots in Python")
	}
	folder := unpacked(t, "class")
	// The grader has changed, so search and pruning are graded again, as a fresh run would grade them.
	const kept = "cut -d, -f1-4,7- results/grades.csv; grep -hE '^\\[(White|Black|Result|Margin) ' results/games.pgn | sort"
	before := run(t, folder, kept)
	result := leaves(t, run(t, folder, `eval "$(cat command) --json 2>/dev/null"`))
	if result[".played"] != 0.0 || result[".reused"] != 20.0 {
		t.Errorf("%v games were played and %v reused, want all 20 reused", result[".played"], result[".reused"])
	}
	if diff := cmp.Diff(before, run(t, folder, kept)); diff != "" {
		t.Errorf("the grades, the aliases or the games have changed (-want +got):\n%s", diff)
	}
}

func TestARostersMatchThatTheReleasedBuildBeganIsFinished(t *testing.T) {
	folder := unpacked(t, "roster")
	begun := run(t, folder, "cat games.pgn")
	run(t, folder, "bash command")
	finished := run(t, folder, "cat games.pgn")
	if !strings.HasPrefix(finished, begun[:strings.LastIndex(begun, "[Event ")]) {
		t.Error("the games that were already played have changed")
	}
	if games := strings.Count(finished, `[Termination "normal"]`); games != 8 {
		t.Errorf("%d games were played to their end, want 8", games)
	}
}

func TestTheReleasedListOfFilesTellsThatABotHasChanged(t *testing.T) {
	for _, file := range []string{"bot.py", "weights.txt"} {
		said := run(t, unpacked(t, "roster"), "echo '# 2' >>ada/"+file+"; ! bash command")
		if !strings.Contains(said, "Ada has changed") {
			t.Errorf("after an edit of %s: %s", file, said)
		}
	}
}

func TestProofsThatTheReleasedBuildWroteStillServe(t *testing.T) {
	folder := filepath.Join(releasedFiles(t), "proofs")
	for board, margin := range map[string]float64{
		"--journal cotanak.journal": 2, "--game towers --size 7 --journal towers.journal": 17,
	} {
		// Without its journal, either proof takes most of a million nodes.
		proof := leaves(t, run(t, folder, "foothold solve --threads 1 --json "+board+" 2>/dev/null"))
		if nodes, _ := proof[".nodes"].(float64); proof[".margin"] != margin || nodes > 1000 {
			t.Errorf("%s: margin %v in %v nodes, want %v at once", board, proof[".margin"], nodes, margin)
		}
	}
	if said := run(t, folder, "foothold verify towers.certificate"); !strings.Contains(said, "margin is exactly 6") {
		t.Errorf("verify said %s", said)
	}
}
