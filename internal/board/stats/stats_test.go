package stats

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/position"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// gameOf plays 4×4 Çotanak at random until a game gives the person the margin.
func gameOf(opponent string, side position.Side, margin int) *play.Game {
	var players [2]play.Player
	players[side.Other()] = must(play.Named(opponent))
	for random := rand.New(rand.NewPCG(1, 1)); ; {
		g := must(play.New(must(position.Start(position.Cotanak, 4)), players))
		for moves := g.Position().Moves(); len(moves) > 0; moves = g.Position().Moves() {
			_ = g.Play(moves[random.IntN(len(moves))])
		}
		if g.Position().MarginOf(side) == margin {
			return g
		}
	}
}

func save(t *testing.T, f File, games ...*play.Game) {
	for _, g := range games {
		if err := f.Append(g.Record()); err != nil {
			t.Error(err)
		}
	}
}

func TestSummary(t *testing.T) {
	f := In(filepath.Join(t.TempDir(), "not", "yet"))
	helped, twice := gameOf("hard", position.Player1, 6), gameOf("hard", position.Player2, -4)
	helped.Assisted = true
	undone := gameOf("hard", position.Player2, 2)
	undone.ID = twice.ID
	save(t, f, gameOf("level-3", position.Player1, 4), twice, twice, undone, gameOf("level-3", position.Player2, 0), helped, gameOf("level-3", position.Player1, 2))
	s := must(f.Read())
	if s.NextSide != position.Player2 {
		t.Error("Red is not followed by the other side")
	}
	s.File = "games.pgn"
	var text strings.Builder
	s.WriteText(&text)
	golden.Check(t, "testdata/summary.txt", text.String())
	golden.Check(t, "testdata/summary.json", string(must(json.MarshalIndent(s, "", "  ")))+"\n")
}

func TestSeparateGamesWithTheSameMovesAllCount(t *testing.T) {
	f := In(t.TempDir())
	nameless := gameOf("hard", position.Player1, 6)
	nameless.ID = ""
	save(t, f, gameOf("hard", position.Player1, 6), gameOf("hard", position.Player1, 6), nameless, nameless)
	if got := must(f.Read()).Games; got != 4 {
		t.Errorf("got %d games, want 4", got)
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() { save(t, In(folder), gameOf("easy", position.Player1, 2)) })
	}
	writers.Wait()
	if s := must(In(folder).Read()); s.Games != 20 || s.Skipped != 0 {
		t.Errorf("got %d games and %v, want 20", s.Games, s.Unreadable)
	}
}

func TestARecordTornAnywhereCostsOnlyItself(t *testing.T) {
	f := In(t.TempDir())
	whole, torn := gameOf("easy", position.Player1, 2).Record().PGN(), gameOf("easy", position.Player1, -2).Record().PGN()
	next := gameOf("easy", position.Player1, 4)
	for cut := 1; cut < len(strings.TrimSpace(torn)); cut += 7 {
		if err := os.WriteFile(f.Path(), []byte(whole+torn[:cut]), 0o600); err != nil {
			t.Fatal(err)
		}
		save(t, f, next)
		if s := must(f.Read()); s.Games != 2 || s.Skipped != 1 || s.Boards[0].Unaided.MeanMargin != 3 {
			t.Errorf("cut at %q: got %d games and %q", torn[:cut], s.Games, s.Unreadable)
		}
	}
}

func TestOtherPeoplesGamesAreNamedAndLeftOut(t *testing.T) {
	f := In(t.TempDir())
	r := gameOf("easy", position.Player1, 2).Record()
	r.Players[position.Player1] = "hard"
	if err := os.WriteFile(f.Path(), []byte(strings.Repeat(r.PGN(), mostNamed+3)), 0o600); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	must(f.Read()).WriteSkipped(&text)
	if !strings.Contains(text.String(), "game 1: the game is not between a person") || !strings.HasSuffix(text.String(), " 3 more\n") {
		t.Errorf("got %s", &text)
	}
}

func TestADeviceIsNotRead(t *testing.T) {
	if _, err := (File{path: os.DevNull}).Read(); err == nil || !strings.Contains(err.Error(), "not an ordinary file") {
		t.Errorf("got %v", err)
	}
}

func TestNextLevel(t *testing.T) {
	against := func(opponent play.Player, margins ...int) (games []result) {
		for _, margin := range margins {
			games = append(games, result{opponent: opponent, margin: margin})
		}
		return games
	}
	at := func(level int, margins ...int) []result { return against(play.AtLevel(level), margins...) }
	hard, easy := must(play.Named("hard")), must(play.Named("easy"))
	for name, test := range map[string]struct {
		games []result
		want  int
	}{
		"no games":          {nil, FirstLevel},
		"a win":             {at(4, 2), 5},
		"a loss":            {at(4, 2, -2, -2), 3},
		"a draw":            {at(4, 0), 4},
		"one lucky win":     {at(4, -2, -2, 2), 4},
		"one bad day":       {at(4, 2, 2, -2), 4},
		"old losses lapse":  {at(4, -2, -2, -2, -2, -2, 2, 2, 2), 5},
		"an easy win":       {append(at(8, 2), at(3, 2)...), 9},
		"a loss to the top": {append(at(2, -2, -2, -2), at(10, -2)...), 1},
		"a first try at it": {at(10, -2), FirstLevel},
		"the top":           {at(10, 2), 10},
		"the bottom":        {at(1, -2), 1},
		"beating hard":      {append(at(2, 2), against(hard, 2, 4)...), hard.NearestLevel(position.Towers) + 1},
		"losing to easy":    {against(easy, -2), 1},
	} {
		if got := nextLevel(position.Towers, test.games); got != test.want {
			t.Errorf("%s: got level %d, want %d", name, got, test.want)
		}
	}
}

func TestTrendSetsTheLastTenAgainstTheTenBefore(t *testing.T) {
	var games []result
	for margin := range 60 {
		games = append(games, result{margin: margin})
	}
	if got := trendOf(games); len(got.Margins) != 50 || got.Margins[0] != 10 || got.Recent.MeanMargin != 54.5 || got.Earlier.MeanMargin != 44.5 {
		t.Errorf("got %+v", got)
	}
}

func TestWhereTheFileIs(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the folders are those of Linux")
	}
	for want, values := range map[string][3]string{
		"/mine/games.pgn":                         {"/mine", "/data", "/home/a"},
		"/data/foothold/games.pgn":                {"", "/data", "/home/a"},
		"/home/a/.local/share/foothold/games.pgn": {"", "", "/home/a"},
		"": {},
	} {
		for i, name := range []string{"FOOTHOLD_HOME", "XDG_DATA_HOME", "HOME"} {
			t.Setenv(name, values[i])
		}
		if got := Usual(); got.Path() != want || (got.lost != nil) != (want == "") {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}
