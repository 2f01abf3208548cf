//go:build unix

package endtoend_test

import (
	"os"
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
