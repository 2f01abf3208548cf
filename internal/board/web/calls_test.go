package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/position"
)

// playOut has a person take the first legal cell against the computer, to the end.
func playOut(t *testing.T, s site, game position.Game, opponent play.Player) match {
	c := ask[change](t, s, "start", startRequest{place{Game: game}, 4, [2]play.Player{play.Human, opponent}})
	for {
		last := c.Frames[len(c.Frames)-1]
		switch {
		case last.Over:
			return c.Match
		case last.Turn == position.Player2:
			c = ask[change](t, s, "reply", matchRequest{c.Match})
		default:
			p, _ := position.ParseFEN(game, last.FEN)
			c = ask[change](t, s, "move", moveRequest{c.Match, p.Moves()[0].String()})
		}
	}
}

func TestThirtyPlayersAtOnceAreEachSavedOnce(t *testing.T) {
	s := newSite(t, t.TempDir())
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

func TestAFailedSaveIsReportedAndCanBeRepeated(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	if err := os.WriteFile(home, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := newSite(t, home)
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
	s := newSite(t, t.TempDir())
	const game = `"match":{"game":"cotanak","start":"r3/4/4/3b r","players":["human","easy"],"moves":`
	for _, test := range []struct{ call, body, want string }{
		{"move", `{` + game + `[]},"move":"a4"}`, "illegalTaken"},
		{"move", `{` + game + `[]},"move":"c2"}`, "illegalApart"},
		{"move", `{` + game + `["a3"]},"move":"d2"}`, "the computer's move"},
		{"reply", `{` + game + `[]}}`, "a person's move"},
		{"undo", `{` + game + `[]}}`, "no move of yours"},
		{"show", `{` + game + `["a3","a2"]}}`, "move 2: a2 is illegal"},
		{"save", `{` + game + `["a3"]}}`, "not played to its end"},
		{"start", `{"size":9}`, "9"},
		{"start", `{"players":["human","level-11"]}`, "unknown player"},
		{"hint", `{"fen":"rrrr/rrrr/bbbb/bbbb r"}`, "the game is over"},
		{"analyse", `{"fen":"r3/4/4/3b r","effort":4}`, "out of range"},
		{"judge", `{"game":"towers","fen":"r2g/4/4/g2r r","move":"b4"}`, "illegalInfluence"},
		{"load", `{"text":" "}`, "noGame"},
		{"load", `{"text":"1. a5 a1 *"}`, "a1 is illegal"},
		{"load", `{"text":"1. a5 *","number":2}`, "the last is number 1"},
		{"load", `{`, "cannot read the request"},
	} {
		status, body, err := do(s.request(t.Context(), test.call, test.body))
		if status != http.StatusBadRequest || !strings.Contains(body, test.want) {
			t.Errorf("%s %s: got %d %s %v, want %q", test.call, test.body, status, body, err, test.want)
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
	} {
		c, err := load(t.Context(), loadRequest{Text: text})
		if err != nil || c.Frames[len(c.Frames)-1].FEN != want {
			t.Errorf("%q: got %+v, %v, want %s", text, c.Match, err, want)
		}
	}
}

func TestAPastedForfeitIsCopiedUntilTheMovesChange(t *testing.T) {
	s := newSite(t, t.TempDir())
	loaded := ask[change](t, s, "load", loadRequest{Text: `[White "Işıl"] [Black "\"Юля\""] [Termination "crash"] 1. a5 1-0`})
	again := ask[change](t, s, "load", loadRequest{Text: ask[written](t, s, "pgn", matchRequest{loaded.Match}).PGN})
	want := &source{[2]string{"Işıl", `"Юля"`}, "1-0", "crash"}
	if diff := cmp.Diff(want, again.Match.Source); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(&source{Names: want.Names}, ask[change](t, s, "move", moveRequest{again.Match, "f2"}).Match.Source); diff != "" {
		t.Error(diff)
	}
}

func FuzzCalls(f *testing.F) {
	f.Add(`{"match":{"game":"towers","start":"r2g/4/4/g2r r","moves":["b3"],"players":["easy","human"],"source":{"result":"1-0"}},"move":"c3"}`)
	f.Add(`{"text":"[Variant \"towers\"] 1. d5 *","number":1,"fen":"4/4/3r/1rrb b","move":"pass","size":5}`)
	s := NewServer(Config{Log: os.Stderr})
	s.reviewNodes = 100
	f.Fuzz(func(t *testing.T, body string) {
		for _, name := range []string{"start", "show", "move", "undo", "load", "pgn", "judge"} {
			w := httptest.NewRecorder()
			s.routes.ServeHTTP(w, site{url: "http://localhost"}.request(context.Background(), name, body))
			if w.Code != http.StatusOK && w.Code != http.StatusBadRequest {
				t.Errorf("%s: got %d %s", name, w.Code, w.Body)
			}
		}
	})
}
