package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/internal/wedge"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

func quietly(int, int) {}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

func fileWith(t testing.TB, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "some.games")
	check(t, os.WriteFile(path, content, 0o666))
	return path
}

var fewGames = SelfPlay{Seed: 5, Games: 6, Depth: 2, ExactFrom: 28, Threads: 1}

func played(t testing.TB, s SelfPlay, before []byte) []byte {
	t.Helper()
	return playedIn(t, position.Towers, s, before)
}

func playedIn(t testing.TB, game position.Game, s SelfPlay, before []byte) []byte {
	t.Helper()
	path := fileWith(t, before)
	check(t, s.Run(t.Context(), network.BuiltIn(game), path, quietly))
	return contentOf(t, path)
}

func TestSelfPlayResumesFromAnyByteOnAnyThreads(t *testing.T) {
	whole := played(t, fewGames, nil)
	header := bytes.IndexByte(whole, '\n')
	for i, cut := range []int{5, header, header + 1, header + 9, len(whole) / 2, len(whole) - 2, len(whole) - 1, len(whole)} {
		s := fewGames
		s.Threads = 1 + i%3
		if diff := cmp.Diff(string(whole), string(played(t, s, whole[:cut]))); diff != "" {
			t.Errorf("cut at %d:\n%s", cut, diff)
		}
	}
}

func TestSelfPlayLeavesOtherFilesAlone(t *testing.T) {
	other := fewGames
	other.Depth = 1
	for _, content := range [][]byte{played(t, other, nil), []byte("my notes")} {
		path := fileWith(t, content)
		err := fewGames.Run(t.Context(), network.Embedded(), path, quietly)
		if err == nil || !strings.Contains(err.Error(), "repeat its settings") || !bytes.Equal(contentOf(t, path), content) {
			t.Errorf("got %v, or the file changed", err)
		}
	}
}

func TestExactLabelsAreTheSolvers(t *testing.T) {
	exactLabelsAreTheSolvers(t, position.Towers, fewGames)
	exactLabelsAreTheSolvers(t, position.Cotanak, SelfPlay{Seed: 5, Games: 6, Depth: 2, ExactFrom: 14, Threads: 1})
}

func exactLabelsAreTheSolvers(t *testing.T, game position.Game, play SelfPlay) {
	games, err := ReadGames(t.Context(), fileWith(t, playedIn(t, game, play, nil)))
	check(t, err)
	exact, err := solver.New(1, 1)
	check(t, err)
	defer exact.Close()
	labels := 0
	for _, g := range games {
		p := g.Layout.start()
		for _, ply := range g.Plies {
			if p.Game() != game || ply.Exact != (stageOf(p) <= play.ExactFrom) {
				t.Fatalf("%v: exact is %v", p, ply.Exact)
			}
			if ply.Exact {
				labels++
				if want := eval.Cell * exact.Solve(t.Context(), p, solver.Request{}).Lower; int(ply.Score) != want {
					t.Errorf("%v is labelled %d, want %d", p, ply.Score, want)
				}
			}
			p = p.Play(ply.Played)
		}
	}
	if labels == 0 {
		t.Error("no label is exact")
	}
}

func TestJoinedFilesCountEachGameOnce(t *testing.T) {
	other := fewGames
	other.Seed++
	first, second := played(t, fewGames, nil), played(t, other, nil)
	windows := append([]byte("\ufeff"), bytes.ReplaceAll(first, []byte("\n"), []byte("\r\n"))...)
	games, err := ReadGames(t.Context(), fileWith(t, first), fileWith(t, windows), fileWith(t, second[:len(second)-20]))
	if err != nil || len(games) != 2*fewGames.Games-1 {
		t.Errorf("got %d games and %v", len(games), err)
	}
}

func TestBadGamesAreRefusedByLine(t *testing.T) {
	for content, cause := range map[string]string{
		"hello": "line 1: not a training game",
		"#\n1 1 diagonal d5\n1 2 diagonal d5 end\n": "line 2: not a training game",
		"#\n1 1 diagonal a2 end":                    "line 2: move 1: a2 is illegal",
		"#\n1 1 diagonal d5~9999 end":               `"9999" is not a score`,
		"#\n1 1 round end":                          `unknown layout "round"`,
	} {
		if _, err := ReadGames(t.Context(), fileWith(t, []byte(content))); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %s", content, err, cause)
		}
	}
}

func FuzzParseGame(f *testing.F) {
	f.Add("1 2 diagonal d5/e4~120 e5=-300 c6 end")
	f.Add("1 2 cotanak7 a6/b7~195 g2=-100 end")
	f.Fuzz(func(t *testing.T, line string) {
		game, err := parseGame(line)
		if err != nil {
			return
		}
		if again, err := parseGame(game.String()); err != nil || !cmp.Equal(game, again) {
			t.Errorf("%q came back as %q, %v", game, again, err)
		}
		split([]Game{game}, 0.5)
	})
}

func TestHindsightStopsAtAnExploringMove(t *testing.T) {
	game, err := parseGame("1 1 diagonal d5/e4~100 e5~-200 c6~400 f6=-800 end")
	check(t, err)
	if diff := cmp.Diff([]float32{1, -4, 6, -8}, game.margins(0.5)); diff != "" {
		t.Error(diff)
	}
}

// diary keeps a course's generations, and can interrupt it at the start of a task.
type diary struct {
	generations []Generation
	stopAt      string
	stop        func()
}

func (d *diary) Finished(g Generation) { d.generations = append(d.generations, g) }

func (d *diary) Begin(task string) Progress {
	return func(done, _ int) {
		if task == d.stopAt && done > 0 {
			d.stop()
		}
	}
}

func smallCourse(t *testing.T) Course {
	return Course{
		Folder: t.TempDir(), Generations: 2, Window: 2,
		Play:  SelfPlay{Seed: 1, Games: 100, Depth: 1, Threads: 2},
		Fit:   Fit{Seed: 1, Epochs: 3, Rate: 0.02, Hindsight: 0.9, MoveWeight: 0.05},
		Match: Match{Seed: 1, Pairs: 4, Threads: 2},
	}
}

// The checksum changes with anything that would stop the manual's commands from making the embedded weights.
func TestACourseLearnsAndRepeatsAfterInterruptions(t *testing.T) {
	t.Run("towers", func(t *testing.T) { learnsAndRepeats(t, position.Towers, 26, "3f5fb323") })
	t.Run("cotanak", func(t *testing.T) { learnsAndRepeats(t, position.Cotanak, 12, "c256828c") })
}

func learnsAndRepeats(t *testing.T, game position.Game, exactFrom int, want string) {
	course, d := smallCourse(t), &diary{}
	course.Play.ExactFrom = exactFrom
	for _, d.stopAt = range []string{"generation 1: fitting", "generation 2: playing", ""} {
		ctx, stop := context.WithCancel(t.Context())
		d.stop = stop
		if err := course.Run(ctx, Untrained(game, 1), d); errors.Is(err, context.Canceled) != (d.stopAt != "") {
			t.Fatalf("stopping at %q: %v", d.stopAt, err)
		}
		stop()
	}
	first, last := d.generations[0], d.generations[len(d.generations)-1]
	if first.After.Solved >= first.Before.Solved || first.Gain.Value <= 0 {
		t.Errorf("the errors went from %+v to %+v, for a gain of %v", first.Before, first.After, first.Gain)
	}
	if got := fmt.Sprintf("%08x", crc32.ChecksumIEEE(contentOf(t, last.Path))); got != want {
		t.Errorf("the weights' checksum is %s, want %s", got, want)
	}
}

func TestANetworkTiesWithItself(t *testing.T) {
	gain, err := Match{Seed: 1, Pairs: 3, Threads: 2}.Run(t.Context(), network.Embedded(), network.Embedded(), quietly)
	if err != nil || gain.Value != 0 {
		t.Errorf("got %v and %v", gain, err)
	}
}

func TestAugmentingKeepsTheBestMoveLegalAndMakesEightBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for layout := range Layout(len(layoutNames)) {
		p := layout.start()
		for range 4 {
			p = p.Play(p.Placements().First())
		}
		s := sample{own: p.Own(), enemy: p.Enemy(), best: p.Placements().First(), layout: layout}
		boards := map[sample]bool{}
		for range 500 {
			turned := s.augmented(random)
			boards[turned] = true
			if q := turned.position(); !q.IsLegal(turned.best) || q.Empty().Count() != p.Empty().Count() {
				t.Fatalf("%v became %v, with the move %v", p, q, turned.best)
			}
		}
		if len(boards) != wedge.Symmetries {
			t.Errorf("%v: got %d boards", layout, len(boards))
		}
	}
}
