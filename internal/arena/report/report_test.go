package report

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

func load(t *testing.T, name string) (games []*pgn.Game) {
	for g, err := range pgn.ReadFile("testdata/"+name+".pgn", pgn.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, g)
	}
	return games
}

func summarise(t *testing.T, options Options, games ...*pgn.Game) *Summary {
	t.Helper()
	tally := NewTally()
	for _, g := range games {
		tally.Add(g)
	}
	s, err := tally.Summary(options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// result is a game with a margin for Red, and no moves.
func result(red, other string, margin int) *pgn.Game {
	g := &pgn.Game{Players: [2]string{red, other}, Start: position.New(position.Cotanak), Margin: margin, Result: position.Draw, Termination: pgn.Normal}
	if margin > 0 {
		g.Result = position.Player1Wins
	} else if margin < 0 {
		g.Result = position.Player2Wins
	}
	return g
}

// lastDigits differ between processors.
var lastDigits = regexp.MustCompile(`(\.\d{8})\d+`)

func TestEveryFormat(t *testing.T) {
	for name, options := range map[string]Options{"class": {}, "duel": {SPRT: &rating.SPRT{Model: rating.Normalised, Elo1: 10, Alpha: 0.05, Beta: 0.05}}} {
		s := summarise(t, options, load(t, name)...)
		golden.Check(t, "testdata/"+name+".txt", written(t, s.WriteText))
		golden.Check(t, "testdata/"+name+".json", lastDigits.ReplaceAllString(written(t, s.WriteJSON), "$1"))
		sheet := written(t, func(w io.Writer) error { return s.WriteCSV(w, name == "duel") })
		golden.Check(t, "testdata/"+name+".csv", strings.ReplaceAll(sheet, "\r\n", "\n"))
	}
}

func TestTheOrderInWhichGamesFinishChangesNothing(t *testing.T) {
	games := load(t, "class")
	want := written(t, summarise(t, Options{}, games...).WriteJSON)
	slices.Reverse(games)
	if diff := cmp.Diff(want, written(t, summarise(t, Options{}, games...).WriteJSON)); diff != "" {
		t.Error(diff)
	}
}

func TestAPairIsDecidedByItsMarginsAdded(t *testing.T) {
	// Red wins every game, but a wins by more.
	s := summarise(t, Options{}, result("a", "b", 10), result("b", "a", 4), result("a", "b", 2), result("b", "a", 2))
	a, b := s.Players[0], s.Players[1]
	if a.Wins != 2 || a.Losses != 2 || a.Elo.Value != 0 || a.Margin.Value != 1.5 || b.Margin.Value != -1.5 || a.Rank != 1 || b.Rank != 2 {
		t.Errorf("got %+v and %+v", a, b)
	}
	if a.Pairs.Won != 1 || a.Pairs.Tied != 1 || b.Pairs.Lost != 1 || s.Pairings[0].Pentanomial != (rating.Pairs{2: 2}) {
		t.Errorf("got %+v", s.Pairings[0])
	}
}

func doubleForfeit(red, other string) *pgn.Game {
	g := result(red, other, 0)
	g.ForfeitBoth(pgn.NoStart, "")
	return g
}

func TestForfeitsWonDoNotRaiseThePlayedMargin(t *testing.T) {
	games := []*pgn.Game{result("a", "b", -8), result("b", "a", 4), result("a", "broken", 0), result("broken", "a", 0)}
	games[2].Forfeit(position.Player2, pgn.Crash, "")
	games[3].Forfeit(position.Player1, pgn.Crash, "")
	s := summarise(t, Options{}, games...)
	if a := s.Players[0]; a.Margin.Value != 15 || a.PlayedMargin.Value != -6 || a.PlayedGames != 2 || s.Players[2].PlayedMargin != nil {
		t.Errorf("got %+v", s.Players)
	}
}

func TestNeitherScoresWhenBothForfeit(t *testing.T) {
	s := summarise(t, Options{}, doubleForfeit("a", "b"), doubleForfeit("b", "a"))
	for _, p := range s.Players {
		if p.Points != 0 || p.Games != 2 || p.Losses != 2 || p.Forfeits != 2 || p.Margin.Value != -36 || p.Elo != nil {
			t.Errorf("got %+v", p)
		}
	}
	golden.Check(t, "testdata/neither.txt", written(t, s.WriteText))
	written(t, s.WriteJSON)
}

func TestCommentsGiveEachPlayersMeanDepthAndTime(t *testing.T) {
	g := result("a", "b", 2)
	g.Comments = []string{pgn.Book, pgn.Book, "+1.00/4 0.100s", "0.020s", "+1.00/7 0.300s", "0.040s"}
	s := summarise(t, Options{}, g)
	if a, b := s.Players[0], s.Players[1]; *a.MeanDepth != 5.5 || *a.MeanTimeMS != 200 || b.MeanDepth != nil || *b.MeanTimeMS != 30 {
		t.Error(written(t, s.WriteText))
	}
}

func TestABotThatChangedIsNamed(t *testing.T) {
	games := []*pgn.Game{result("Ayşe", "b", 2), result("b", "Ayşe", 2)}
	games[0].SetFingerprint(position.Player1, "old")
	games[0].SetFingerprint(position.Player2, "same")
	games[1].SetFingerprint(position.Player1, "same")
	games[1].SetFingerprint(position.Player2, "new")
	want := []string{"The files of Ayşe changed between games, so its results mix 2 programs: new played 1 game, old played 1 game."}
	if diff := cmp.Diff(want, summarise(t, Options{Anchor: "Ays\u0327e"}, games...).Notes); diff != "" {
		t.Error(diff)
	}
}

func TestAnAnchorIsRatedZero(t *testing.T) {
	for _, name := range []string{"class", "duel"} {
		games := load(t, name)
		free := summarise(t, Options{}, games...)
		anchored := summarise(t, Options{Anchor: free.Players[0].Name}, games...)
		lead := free.Players[1].Elo.Value - free.Players[0].Elo.Value
		if off := anchored.Players[1].Elo.Value - lead; anchored.Players[0].Elo.Value != 0 || off*off > 1e-6 {
			t.Errorf("%s: got %v and %v, want 0 and %v", name, anchored.Players[0].Elo, anchored.Players[1].Elo, lead)
		}
	}
	if _, err := NewTally("a").Summary(Options{Anchor: "nobody"}); !errors.Is(err, ErrUnknownAnchor) {
		t.Errorf("got %v", err)
	}
}

func TestOneStrayPairDoesNotRateAMatchOfUnpairedGames(t *testing.T) {
	games := []*pgn.Game{result("a", "b", -2), result("b", "a", 2)}
	for range 20 {
		games = append(games, result("a", "b", 2))
	}
	if elo := summarise(t, Options{}, games...).Players[0].Elo; elo.Low < 0 {
		t.Errorf("20 wins in 22 games came to %+v", elo)
	}
}

func TestNotesSayWhyFiguresMayMislead(t *testing.T) {
	towers := result("c", "d", 0)
	towers.Start = position.New(position.Towers)
	s := summarise(t, Options{}, result("a", "b", 2), towers, result("e", "e", 2))
	golden.Check(t, "testdata/cautions.txt", written(t, s.WriteText))
	written(t, s.WriteJSON) // It fails on a figure that is not finite.
}

func TestNamesStayTextInASpreadsheetAndATerminal(t *testing.T) {
	for name, want := range map[string]string{
		"=SUM(A1)": "'=SUM(A1)", "+1": "'+1", "-2": "'-2", "@x": "'@x", "\t=1": "' =1",
		`a;=1,"b"`: `a;=1,"b"`, "a.b\n\x1b[2J": "a.b\uFFFD\uFFFD[2J",
	} {
		s := summarise(t, Options{}, result(name, "other", 2))
		for _, separator := range ",;" {
			sheet := written(t, func(w io.Writer) error { return s.WriteCSV(w, separator == ';') })
			reader := csv.NewReader(strings.NewReader(sheet))
			reader.Comma = separator
			if rows, err := reader.ReadAll(); err != nil || rows[1][0] != want || !strings.Contains(sheet, "\r\n\"") {
				t.Errorf("%q: got %q, %v", name, rows, err)
			}
		}
		if text := written(t, s.WriteText); strings.ContainsAny(text, "\x1b\t") {
			t.Errorf("%q reaches the terminal:\n%s", name, text)
		}
	}
}
