package calls

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/position"
)

func newService(t testing.TB, home string) *Service {
	s := New(Config{Stats: stats.In(home), Puzzles: stats.In(home).Puzzles(), Players: 2, ReviewNodes: 100})
	t.Cleanup(s.Close)
	return s
}

// ask makes a call that must succeed.
func ask[Answer any](t *testing.T, s *Service, name string, request any) (answer Answer) {
	t.Helper()
	text, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	result, refusal := s.Call(t.Context(), name, text)
	if refusal != nil {
		t.Fatalf("%s: %v", name, refusal)
	}
	if text, err = json.Marshal(result); err == nil {
		err = json.Unmarshal(text, &answer)
	}
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// playOut has a person take the first legal cell against the computer, to the end.
func playOut(t *testing.T, s *Service, game position.Game, opponent play.Player) match {
	c := ask[change](t, s, "start", startRequest{place{Game: game}, 4, [2]play.Player{play.Human, opponent}, line{}})
	return finish(t, s, c)
}

func finish(t *testing.T, s *Service, c change) match {
	for {
		last := c.Frames[len(c.Frames)-1]
		switch {
		case last.Over:
			return c.Match
		case last.Turn == position.Player2:
			c = ask[change](t, s, "reply", matchRequest{c.Match})
		default:
			p, _ := position.ParseFEN(c.Match.Game, last.FEN)
			c = ask[change](t, s, "move", moveRequest{c.Match, p.Moves()[0].String()})
		}
	}
}

func TestThirtyPlayersAtOnceAreEachSavedOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	s := newService(t, t.TempDir())
	opponents := append(play.Levels(), play.Classics()...)
	t.Run("players", func(t *testing.T) {
		done := make(chan bool)
		for i := range 30 {
			go func() {
				done <- t.Run(fmt.Sprint(i), func(t *testing.T) {
					finished := matchRequest{playOut(t, s, position.Games()[i%2], opponents[i%len(opponents)])}
					ask[struct{}](t, s, "save", finished)
					ask[struct{}](t, s, "save", finished)
				})
			}()
		}
		for range 30 {
			<-done
		}
	})
	summary := ask[stats.Summary](t, s, "stats", struct{}{})
	text, err := os.ReadFile(summary.File)
	if records := strings.Count(string(text), "[Event "); err != nil || records != 30 || summary.Games != 30 {
		t.Errorf("got %d records and %d games (%v), want 30", records, summary.Games, err)
	}
}

func TestAGameFinishedAgainIsCountedByItsFirstEnding(t *testing.T) {
	home := t.TempDir()
	s := newService(t, home)
	first := playOut(t, s, position.Cotanak, play.AtLevel(1))
	ask[saved](t, s, "save", matchRequest{first})
	other := first
	other.Line = line{}
	again := finish(t, s, ask[change](t, s, "move", moveRequest{other, "b4"}))
	// A server that has been started again must know it too.
	s = newService(t, home)
	if !ask[saved](t, s, "save", matchRequest{again}).Earlier || ask[saved](t, s, "save", matchRequest{first}).Earlier {
		t.Error("the first ending is not told from the second")
	}
	later := playOut(t, s, position.Towers, play.AtLevel(1))
	ask[saved](t, s, "save", matchRequest{later})
	for count, want := range map[int][]match{-1: nil, 1: {later}, 5: {later, first}} {
		var got []match
		for _, past := range ask[pastGames](t, s, "history", historyRequest{count}).Games {
			got = append(got, past.Match)
		}
		if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b play.Player) bool { return a == b })); diff != "" {
			t.Errorf("the latest %d: %s", count, diff)
		}
	}
	if got := strings.Count(ask[written](t, s, "archive", struct{}{}).PGN, "[Event "); got != 2 {
		t.Errorf("the archive has %d records, want 2", got)
	}
}

func TestAQueueSharesItsTime(t *testing.T) {
	p := newPool(2)
	for wanted, want := range map[int64]time.Duration{1: time.Second, 2: time.Second, 20: 100 * time.Millisecond} {
		if p.wanted.Store(wanted); p.share(time.Second) != want {
			t.Errorf("with %d searches each gets %v, want %v", wanted, p.share(time.Second), want)
		}
	}
}

func TestAFailedSaveIsReportedAndCanBeRepeated(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	if err := os.WriteFile(home, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := newService(t, home)
	finished := matchRequest{playOut(t, s, position.Cotanak, play.AtLevel(1))}
	if _, err := s.save(t.Context(), finished); err == nil || !strings.Contains(err.Error(), "not saved") {
		t.Fatalf("got %v, want a failure", err)
	}
	if err := os.Remove(home); err != nil {
		t.Fatal(err)
	}
	ask[struct{}](t, s, "save", finished)
	if got := ask[stats.Summary](t, s, "stats", struct{}{}).Games; got != 1 {
		t.Errorf("got %d games, want 1", got)
	}
}

func TestRefusals(t *testing.T) {
	s := newService(t, t.TempDir())
	const game = `"match":{"game":"cotanak","start":"r3/4/4/3b r","players":["human","easy"],"moves":`
	for _, test := range []struct{ call, body, want string }{
		{"move", `{` + game + `[]},"move":"a4"}`, "illegalTaken"},
		{"move", `{` + game + `[]},"move":"c2"}`, "illegalApart"},
		{"move", `{` + game + `["a3"]},"move":"d2"}`, "the computer's move"},
		{"reply", `{` + game + `[]}}`, "a person's move"},
		{"move", `{` + game + `["a3"]},"move":"resign"}`, "the computer's move"},
		{"move", `{` + game + `["resign"]},"move":"a3"}`, "illegalOver"},
		{"show", `{` + game + `["resign","a3"]}}`, "cannot read the request"},
		{"undo", `{` + game + `[]}}`, "no move of yours"},
		{"show", `{` + game + `["a3","a2"]}}`, "move 2: a2 is illegal"},
		{"save", `{` + game + `["a3"]}}`, "not played to its end"},
		{"start", `{"size":9}`, "9"},
		{"start", `{"players":["human","level-11"]}`, "unknown player"},
		{"hint", `{"fen":"rrrr/rrrr/bbbb/bbbb r"}`, "the game is over"},
		{"analyse", `{"fen":"r3/4/4/3b r","effort":4}`, "out of range"},
		{"retry", `{"game":"towers","fen":"r2g/4/4/g2r r","move":"b4"}`, "illegalInfluence"},
		{"puzzle-at", `{"fen":"r3/4/4/3b r"}`, "badPuzzle"},
		{"puzzle-try", `{` + game + `[]},"move":"c2"}`, "illegalApart"},
		{"puzzle-try", `{"match":{"start":"rrrr/rrrr/bbbb/bbbb r"},"move":"pass"}`, "illegalOver"},
		{"load", `{"text":" "}`, "noGame"},
		{"load", `{"text":"1. a5 a1 *"}`, "a1 is illegal"},
		{"load", `{"text":"1. a5 *","number":2}`, "the last is number 1"},
		{"load", `{"text":"42"}`, "noGame"},
		{"load", `{"text":"[Event \"x\"]\n[Variant \"towers\"]\n"}`, "noGame"},
		{"load", `{"text":"r5/6 r"}`, "badFEN"},
		{"load", `{"text":"1. a5 a1 *"}`, `"badMove","facts":{"move":"a1","rule":"illegalApart"}`},
		{"load", `{"text":"\n[White x] 1. a5 *"}`, `"badRecord","facts":{"line":2}`},
		{"reply", `{"match":{"start":"r3/4/4/3b r","players":["bot:echo hello","human"]}}`, "noSuchBot"},
		{"load", `{`, "cannot read the request"},
	} {
		_, refusal := s.Call(t.Context(), test.call, []byte(test.body))
		if body, _ := json.Marshal(refusal); !strings.Contains(string(body), test.want) {
			t.Errorf("%s %s: got %s, want %q", test.call, test.body, body, test.want)
		}
	}
}

func TestLoadTakesWhatPeoplePaste(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff R6G/8/8/8/8/8/8/G6R G 0 1\r\n": "r6g/8/8/8/8/8/8/g6r g",
		"r3/4/4/4 r":                           "r3/4/4/4 r",
		"a5 f2":                                "r5/r5/6/6/5b/5b r",
		"[Variant \"towers\"]\r\n\r\n1. d5 *\r\n": "r6g/8/8/3r4/8/8/8/g6r g",
		"[FEN \"r3/4/4/3b b\"]\n1... d2":          "r3/4/3b/3b r",
		`[FEN "r3/4/4/3b r"]`:                     "r3/4/4/3b r",
		`[fen "r5/6/6/6/6/5b r"]`:                 "r5/6/6/6/6/5b r",
		`[Variant "towers"] *`:                    "r6g/8/8/8/8/8/8/g6r r",
		`[Termination "failed to start"] 0-1`:     "r5/6/6/6/6/5b r",
	} {
		c, err := load(t.Context(), loadRequest{Text: text})
		if err != nil || c.Frames[len(c.Frames)-1].FEN != want {
			t.Errorf("%q: got %+v, %v, want %s", text, c.Match, err, want)
		}
	}
}

func TestTheRecordOfANewGameLoads(t *testing.T) {
	s := newService(t, t.TempDir())
	for _, game := range position.Games() {
		for size := position.MinSize; size <= position.MaxSize; size++ {
			begun := ask[change](t, s, "start", startRequest{place: place{Game: game}, Size: size}).Match
			record := ask[written](t, s, "pgn", matchRequest{begun}).PGN
			if got := ask[change](t, s, "load", loadRequest{Text: record}).Match.Start; got != begun.Start {
				t.Errorf("got %s from\n%s", got, record)
			}
		}
	}
}

func TestARecordIsPassedOnWholeOrAsASideLine(t *testing.T) {
	s := newService(t, t.TempDir())
	copied := func(m match) string { return ask[written](t, s, "pgn", matchRequest{m}).PGN }
	const head = `[Event "Final"] [White "Işıl"] [Black "\"Юля\""] [GameId "X"] [OpeningPlies "1"] `
	for _, rest := range []string{
		`[Termination "crash"] [Reason "it exited"] 1. a5 f2 1-0`,
		`[Termination "adjudication"] 1. a5 f2 1/2-1/2`,
		`[Termination "failed to start"] [Forfeit "both"] 1. a5 f2 *`,
		`[Termination "resignation"] 1. a5 f2 0-1`,
		`[Termination "resignation"] 1. a5 f2 1-0`,
		`1. a5 f2 *`,
	} {
		want, err := loadRequest{Text: head + rest}.record(false)
		if err != nil {
			t.Fatal(err)
		}
		loaded := ask[change](t, s, "load", loadRequest{Text: head + rest}).Match
		undone := ask[change](t, s, "undo", matchRequest{loaded}).Match
		last := loaded.Line.words()[len(loaded.Line.words())-1]
		redone := ask[change](t, s, "move", moveRequest{undone, last}).Match
		if diff := cmp.Diff([]string{want.PGN(), want.PGN()}, []string{copied(loaded), copied(redone)}); diff != "" {
			t.Errorf("%s: %s", rest, diff)
		}
		side := copied(undone)
		saysSo := strings.Contains(side, `[Event "Side line"]`) && strings.Contains(side, `[Result "*"]`)
		if !saysSo || strings.Contains(side, "GameId") {
			t.Errorf("%s: after an undo it is\n%s", rest, side)
		}
	}
}

func TestAResignationIsALossWithoutAMargin(t *testing.T) {
	s := newService(t, t.TempDir())
	played := playOut(t, s, position.Cotanak, play.AtLevel(2))
	ask[saved](t, s, "save", matchRequest{played})
	want := ask[stats.Summary](t, s, "stats", struct{}{}).Boards[0].Unaided.Tally
	want.Games, want.Losses, want.Resigned = 2, want.Losses+1, 1

	begun := played
	begun.ID, begun.Line.Moves = "other", played.Line.Moves[:2]
	resigned := ask[change](t, s, "move", moveRequest{begun, resignWord})
	if len(resigned.Frames) != 1 || !resigned.Frames[0].Over {
		t.Errorf("the new frames are %+v", resigned.Frames)
	}
	ask[saved](t, s, "save", matchRequest{resigned.Match})
	board := ask[stats.Summary](t, s, "stats", struct{}{}).Boards[0]
	if board.Unaided.Tally != want || len(board.Trend.Margins) != 1 {
		t.Errorf("got %+v and %+v, want %+v and one margin", board.Unaided.Tally, board.Trend, want)
	}
	if past := ask[pastGames](t, s, "history", historyRequest{1}).Games[0]; !past.Match.Line.Resigned {
		t.Errorf("the past game is %+v", past)
	}
	// Taking it back and playing on does not take back the loss.
	undone := ask[change](t, s, "undo", matchRequest{resigned.Match}).Match
	again := finish(t, s, ask[change](t, s, "show", matchRequest{undone}))
	if got := ask[saved](t, s, "save", matchRequest{again}); got != (saved{Earlier: true}) {
		t.Errorf("the second ending: %+v", got)
	}
}

func FuzzCalls(f *testing.F) {
	f.Add(`{"match":{"game":"towers","start":"r2g/4/4/g2r r","moves":["b3"],"players":["easy","human"],"source":{"result":"1-0"}},"move":"c3"}`)
	f.Add(`{"text":"[Variant \"towers\"] 1. d5 *","number":1,"fen":"4/4/3r/1rrb b","move":"pass","size":5}`)
	s := newService(f, f.TempDir())
	f.Fuzz(func(t *testing.T, body string) {
		for _, name := range []string{"start", "show", "move", "undo", "load", "pgn"} {
			answer, refusal := s.Call(t.Context(), name, []byte(body))
			if _, err := json.Marshal(answer); err != nil || refusal != nil && refusal.Code == "" {
				t.Errorf("%s: got %v, %+v", name, err, refusal)
			}
		}
	})
}
