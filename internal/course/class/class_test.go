//go:build unix

package class

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/format/pgn"
)

// One of threeStudents has the yardstick's name.
func threeStudents(t *testing.T) files {
	return files{"easy/bot.py": starter(t, "pass"), "bo/bot.py": starter(t, "moves.reverse()"), "cem/bot.py": starter(t, "moves = moves[:1]")}
}

// wantFresh compares the results with those of a run that has nothing stored.
func wantFresh(t *testing.T, config Config) {
	t.Helper()
	fresh := config
	fresh.Out = t.TempDir()
	runClass(t, fresh)
	for _, name := range []string{gradesFile, importFile, overviewFile} {
		if diff := cmp.Diff(read(t, fresh.Out, name), read(t, config.Out, name)); diff != "" {
			t.Errorf("%s (-fresh +rerun):\n%s", name, diff)
		}
	}
}

func TestARerunDoesOnlyWhatChanged(t *testing.T) {
	config := small(t, threeStudents(t))
	step := func(played, reused, built int) *Result {
		t.Helper()
		result, d := runClass(t, config)
		got := []int{result.Played, result.Reused, d.totals["building"], d.totals["grading"]}
		if diff := cmp.Diff([]int{played, reused, built, built}, got); diff != "" {
			t.Errorf("played, reused, built, graded:\n%s", diff)
		}
		return result
	}
	step(12, 0, 3)
	step(0, 12, 0)
	write(t, config.Submissions, files{"bo/bot.py": starter(t, "moves = moves[-1:]")})
	step(6, 6, 1)
	write(t, config.Submissions, threeStudents(t))
	step(0, 12, 0)
	write(t, config.Submissions, files{"aaron/bot.py": starter(t, "moves = moves[:2]")})
	must(t, os.RemoveAll(filepath.Join(config.Submissions, "cem")))
	step(6, 6, 1)
	wantNotIn(t, read(t, config.Out, indexFile), `"cem"`)
	if pages, _ := os.ReadDir(filepath.Join(config.Out, pagesFolder)); len(pages) != 3 {
		t.Errorf("pages: %v", pages)
	}
	wantFresh(t, config)
	config.Redo = []string{"easy"}
	step(6, 6, 1)
	config.Redo, config.Match.Limit.Depth = nil, 2
	if result, d := runClass(t, config); result.Reused != 0 || d.totals["grading"] != 0 {
		t.Errorf("with another limit, %d games were reused and %d bots graded", result.Reused, d.totals["grading"])
	}
}

func TestAnInterruptedRunGoesOn(t *testing.T) {
	config := small(t, threeStudents(t))
	for _, at := range []string{"building", "playing"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, _, err := try(ctx, config, func(stage string, done int) {
			if stage == at && done == 2 {
				cancel()
			}
		})
		cancel()
		wantIn(t, fmt.Sprint(err), "interrupted")
	}
	games, err := filepath.Glob(filepath.Join(config.Out, stateFolder, gamesKind, "*"))
	must(t, err)
	must(t, os.Truncate(games[0], 50)) // as a kill would leave it
	if result, _ := runClass(t, config); result.Reused != len(games)-1 || result.Played+result.Reused != 12 {
		t.Errorf("of %d stored games, %d were reused, and %d played", len(games), result.Reused, result.Played)
	}
	wantFresh(t, config)
}

func TestShardsShareTheWork(t *testing.T) {
	config := small(t, threeStudents(t))
	var shards sync.WaitGroup
	var played [2]int
	for i := range played {
		shard := config
		shard.Match.Shard, shard.Match.Concurrency = match.Shard{Number: i + 1, Count: 2}, 1
		shards.Go(func() {
			if result, _, err := try(t.Context(), shard, nil); err != nil {
				t.Error(err)
			} else {
				played[i] = result.Played
			}
		})
	}
	shards.Wait()
	result, d := runClass(t, config)
	if played[0]*played[1] == 0 || played[0]+played[1] != 12 || result.Played+d.totals["grading"] != 0 {
		t.Errorf("the shards played %v, and left %d games and %d gradings", played, result.Played, d.totals["grading"])
	}
	wantFresh(t, config)
}

func TestTheOtherTournaments(t *testing.T) {
	config := small(t, threeStudents(t))
	config.Match.Format = match.Gauntlet
	if result, _ := runClass(t, config); result.Played != 6 {
		t.Errorf("a gauntlet played %d games", result.Played)
	}
	config.Match.Format, config.Match.Rounds = match.Swiss, 4
	if result, _ := runClass(t, config); result.Played != 8 || result.Reused != 6 {
		t.Errorf("a Swiss played %d games, and reused %d", result.Played, result.Reused)
	}
}

func TestALateStudentChangesFewPairingsOfALargeClass(t *testing.T) {
	r := small(t, nil)
	r.Opponents = 8
	pairings := func(students int) map[[2]int]bool {
		entrants := r.yardsticks()
		for i := range students {
			entrants = append(entrants, &entrant{lot: fmt.Sprint(i)})
		}
		set, met := map[[2]int]bool{}, make([]int, len(entrants))
		for _, p := range r.tournament(entrants).Fixed {
			set[p] = true
			met[p[0]]++
			met[p[1]]++
		}
		for _, opponents := range met[1:] {
			if opponents < 9 || opponents > 20 {
				t.Errorf("a student has %d opponents", opponents)
			}
		}
		return set
	}
	before := pairings(100)
	for p := range pairings(101) {
		if !before[p] && p[1] != 101 {
			t.Errorf("%v is new, and is not the late student's", p)
		}
	}
}

func TestBrokenSubmissionsStopNothing(t *testing.T) {
	config := small(t, files{
		"good/bot.py":    starter(t, "pass"),
		"crashes/bot.py": starter(t, "assert len([c for c in position.board.values() if c]) < 6, 'my' + 'secret'"),
		"cheats/bot.py":  starter(t, "return 'h8'"),
		"report/a.pdf":   "",
		"two/a.py":       starter(t, "pass"), "two/b.py": starter(t, "moves.reverse()"),
		"syntax/bot.py": "def <b>",
		"import/bot.py": "import no_such_module",
		"mute/bot.py":   starter(t, "sys.exit(3)"),
		"large/run.sh":  "",
	})
	must(t, os.Truncate(filepath.Join(config.Submissions, "large", "run.sh"), submission.MaxBytes+1))
	config.Aliases = true
	result, d := runClass(t, config)
	if diff := cmp.Diff(map[string]Status{
		"good": OK, "crashes": OK, "cheats": OK, "report": NoBot, "two": Ambiguous, "syntax": BuildFailed, "import": NoStart, "mute": NoMove, "large": Refused,
	}, statuses(result)); diff != "" {
		t.Error(diff)
	}
	wantIn(t, d.notices[0], "9 submissions: 8 to build", "may take about")
	wantIn(t, pageOf(t, result, "syntax"), "SyntaxError", "def &lt;b&gt;")
	wantIn(t, pageOf(t, result, "import"), "no_such_module")
	wantIn(t, pageOf(t, result, "crashes"), "Forfeits", "mysecret")
	wantIn(t, pageOf(t, result, "cheats"), "illegal move", "h8")
	wantIn(t, read(t, config.Out, gradesFile), "\nreport,,0,,,,\r")
	for _, public := range []string{read(t, config.Out, indexFile), read(t, config.Out, gamesFile), pageOf(t, result, "good")} {
		wantNotIn(t, public, "mysecret", "crashes", "cheats", config.Out)
		wantIn(t, public, result.Students[0].Player)
	}
	for g, err := range pgn.ReadFile(filepath.Join(config.Out, gamesFile), pgn.Options{}) {
		if must(t, err); g.Slot.Number%2 == 1 != (g.Players[0] < g.Players[1]) {
			t.Errorf("game %d, %v, is not in the order of the aliases, and so tells that of the names", g.Slot.Number, g.Players)
		}
	}
	if again, d := runClass(t, config); again.Students[0].Player != result.Students[0].Player || len(d.totals) > 0 {
		t.Errorf("the second run has the alias %q, and did %v", again.Students[0].Player, d.totals)
	}
}

func TestABuildHasALimitedTime(t *testing.T) {
	need(t, "bash")
	config := small(t, files{"build.sh": "sleep 1000", "run.sh": "exit"})
	config.BuildTime = time.Millisecond
	result, _ := runClass(t, config)
	var text strings.Builder
	must(t, result.WriteText(&text))
	wantIn(t, text.String(), "The bot is run.sh", "did not end within its limit of 1ms", "The student's page is")
	wantIn(t, read(t, config.Out, indexFile), "No bot has played")
}

func TestAMissingCompilerIsNoStudentsFault(t *testing.T) {
	config := small(t, files{"ada/bot.c": "int main() {}"})
	t.Setenv("PATH", t.TempDir())
	result, d := runClass(t, config)
	if s := result.Students[0]; s.Status != NotRun || len(s.Scores) > 0 {
		t.Errorf("got %+v", s)
	}
	wantIn(t, strings.Join(d.notices, "\n"), "there is no gcc on the PATH")
	config.NoSandbox = false
	_, _, err := try(t.Context(), config, nil)
	wantIn(t, fmt.Sprint(err), "bubblewrap", "--no-sandbox")
}

func TestTheFolderOfResultsIsGuarded(t *testing.T) {
	config := small(t, files{"ada/a.pdf": ""})
	refusal := func() string {
		_, _, err := try(t.Context(), config, nil)
		return fmt.Sprint(err)
	}
	write(t, config.Out, files{indexFile: "the course's own"})
	wantIn(t, refusal(), "already has index.html")
	config.Out = t.TempDir()
	held, err := openStore(config.Out, match.Shard{}, nil)
	must(t, err)
	wantIn(t, refusal(), "another foothold class")
	held.close()
	write(t, config.Out, files{"state/version.json": `{"version": 3}`})
	wantIn(t, refusal(), "version 3")
}
