//go:build unix

package class

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// replaced is the texts of the copies that runs have put by of a file.
func replaced(t *testing.T, config Config, name string) (texts []string) {
	t.Helper()
	copies, err := filepath.Glob(filepath.Join(config.Out, stateFolder, replacedKind, "*", filepath.Base(name)))
	must(t, err)
	for _, path := range copies {
		texts = append(texts, read(t, path))
	}
	return texts
}

func TestNothingIsDestroyed(t *testing.T) {
	config := small(t, files{"ada/a.pdf": "", "bo/a.pdf": "", "cy/a.pdf": ""})
	first, _ := runClass(t, config)
	grades, edited := read(t, config.Out, gradesFile), first.Students[0].Page
	own := files{"notes.txt": "mine", "students/moderated-20260101.html": "mine"}
	write(t, config.Out, own)
	runClass(t, config)
	if copies := replaced(t, config, "*"); len(copies) > 0 {
		t.Errorf("a run that changed nothing put by %q", copies)
	}

	slides := config
	slides.Submissions = t.TempDir()
	write(t, slides.Submissions, files{"week1/a.pdf": "", "week2/a.pdf": ""})
	_, _, err := try(t.Context(), slides, nil)
	wantIn(t, fmt.Sprint(err), "shares no student", "--overwrite")
	wantIn(t, read(t, config.Out, gradesFile), grades)

	write(t, config.Out, files{edited: "well done"})
	slides.Overwrite = true
	runClass(t, slides)
	got := [][]string{replaced(t, config, gradesFile), replaced(t, config, "*.html")}
	if diff := cmp.Diff([][]string{{grades}, {"well done"}}, got); diff != "" {
		t.Errorf("what was put by (-want +got):\n%s", diff)
	}
	for name := range own {
		wantIn(t, read(t, config.Out, name), "mine")
	}
	if pages := filesIn(filepath.Join(config.Out, pagesFolder)); len(pages) != 3 {
		t.Errorf("the pages are %v", pages)
	}
}

func TestAFolderKeepsItsFirstSeed(t *testing.T) {
	config := small(t, files{"ada/a.pdf": "", "bo/a.pdf": ""})
	seedOf := func(out string, given *uint64) uint64 {
		config.Out, config.Seed = out, given
		result, _ := runClass(t, config)
		return result.Seed
	}
	one, other, named := t.TempDir(), t.TempDir(), t.TempDir()
	drawn := seedOf(one, nil)
	if drawn < leastDrawnSeed || drawn == seedOf(other, nil) {
		t.Errorf("the seed %d is no secret", drawn)
	}
	got := []uint64{seedOf(one, new(uint64(5))), seedOf(one, nil), seedOf(named, new(uint64(0))), seedOf(named, nil)}
	if diff := cmp.Diff([]uint64{5, drawn, 0, 0}, got); diff != "" {
		t.Error(diff)
	}
	if read(t, one, importFile) == read(t, other, importFile) {
		t.Error("two assignments have one title")
	}
}

func TestAClassmateWhoKnowsTheNamesAndTheSeedGetsOtherOpenings(t *testing.T) {
	openings := func(code string) map[string]string {
		config := small(t, nil)
		for _, name := range []string{"ada", "bo", "cy"} {
			write(t, config.Submissions, files{name + "/bot.py": starter(t, code)})
		}
		config.Aliases, config.Match.OpeningPlies = true, 4
		result, _ := runClass(t, config)
		names, found := map[string]string{}, map[string]string{}
		for _, s := range result.Students {
			names[s.Player] = s.Name
		}
		for g, err := range pgn.ReadFile(filepath.Join(config.Out, gamesFile), pgn.Options{}) {
			must(t, err)
			found[names[g.Players[0]]+" "+names[g.Players[1]]] = position.JoinMoves(g.Moves[:4])
		}
		return found
	}
	published, guessed := openings("pass"), openings("moves.reverse()")
	for _, pair := range []string{"ada bo", "ada cy", "bo cy"} {
		if published[pair] == guessed[pair] {
			t.Errorf("%s can be known by %q", pair, published[pair])
		}
	}
	if diff := cmp.Diff(published, openings("pass")); diff != "" {
		t.Errorf("the same class and seed gave other openings:\n%s", diff)
	}
}

func TestAResultIsKeptByAllThatItDependsOn(t *testing.T) {
	need(t, "bash")
	library := t.TempDir()
	write(t, library, files{"rules.sh": "exit 3"})
	config := small(t, files{
		"ada/build.sh": "sleep 1", "ada/run.sh": "exec python3 bot.py", "ada/bot.py": starter(t, "pass"),
		"bo/run.sh": ". " + library + "/rules.sh; exec python3 bot.py", "bo/bot.py": starter(t, "pass"),
	})
	config.Shared = []string{library}
	want := func(ada, bo Status) *Result {
		t.Helper()
		result, _ := runClass(t, config)
		if diff := cmp.Diff(map[string]Status{"ada": ada, "bo": bo}, statuses(result)); diff != "" {
			t.Error(diff)
		}
		return result
	}
	want(OK, NoStart)
	write(t, library, files{"rules.sh": "true"})
	want(OK, OK)
	config.BuildTime = time.Millisecond
	want(BuildFailed, OK)
	config.BuildTime, config.Match.Players[0].Name = time.Hour, "Teacher"
	result := want(OK, OK)
	if result.Played > 0 {
		t.Errorf("more time to build, and a yardstick's new name, cost %d games", result.Played)
	}
	wantNotIn(t, pageOf(t, result, "ada"), "Against easy")
	wantFresh(t, config)
}

func TestOnlyTheSameFilesAndProgramInheritGames(t *testing.T) {
	built := t.TempDir()
	write(t, built, files{"bot.py": "a", "book.txt": "b", "run.sh": "c\n", "__pycache__/bot.pyc": ""})
	for want, sources := range map[string]files{
		"same":    {"bot.py": "a", "book.txt": "b", "run.sh": "c\r\n"},
		"edited":  {"bot.py": "a", "book.txt": "B", "run.sh": "c\n"},
		"smaller": {"bot.py": "a", "run.sh": "c\n"},
		"larger":  {"bot.py": "a", "book.txt": "b", "run.sh": "c\n", "more.py": ""},
	} {
		source := t.TempDir()
		write(t, source, sources)
		if wasBuiltFrom(built, source) != (want == "same") {
			t.Errorf("the %s submission is mistaken", want)
		}
	}
	if ranBefore("alphabeta.py", strings.Fields("alphabeta.py starter/bot.py")) || !ranBefore("agent.py", []string{"agent.py"}) {
		t.Error("the games would go to another program")
	}
}

func TestABuiltBotWhoseInterpreterHasGoneForfeitsNothing(t *testing.T) {
	config := small(t, files{
		"ada/bot.py": starter(t, "pass"), "bo/bot.py": starter(t, "pass"), "bo/run.sh": "exec python3 bot.py",
	})
	runClass(t, config)
	path := os.Getenv("PATH")
	t.Setenv("PATH", t.TempDir())
	config.Match.Games = 4
	result, _ := runClass(t, config)
	if diff := cmp.Diff(map[string]Status{"ada": NotRun, "bo": NotRun}, statuses(result)); diff != "" {
		t.Error(diff)
	}
	t.Setenv("PATH", path)
	runClass(t, config)
	wantFresh(t, config)
}
