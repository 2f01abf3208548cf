package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/stats"
)

// everyCell, piped in, finishes any 4×4 game: a cell that is not legal is only asked again.
var everyCell = strings.Repeat("a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4 d1 d2 d3 d4\n", 16)

// playRun runs a command line that must end with the status, and returns its stdout and stderr.
func playRun(t *testing.T, status int, stdin, line string) (string, string) {
	t.Helper()
	var out, errs strings.Builder
	if got := Run(strings.Fields(line), strings.NewReader(stdin), &out, &errs); got != status {
		t.Errorf("%s: exit status %d, want %d; %s", line, got, status, &errs)
	}
	return out.String(), errs.String()
}

func TestPlayedGamesReachStatsAndReview(t *testing.T) {
	t.Setenv("FOOTHOLD_HOME", t.TempDir())
	for _, want := range []string{"Red: you. Green: hard.", "Red: hard. Green: you.", "Red: you. Green: hard."} {
		if out, _ := playRun(t, 0, everyCell, "play --game towers --size 4 --opponent hard"); !strings.Contains(out, want) || strings.Contains(out, "\x1b") {
			t.Errorf("want %q and no colour in\n%s", want, out)
		}
	}
	playRun(t, 0, "hint "+everyCell, "play --game towers --size 4 --level 1")
	playRun(t, 0, "", "play --size 4 --watch medium --opponent hard")
	playRun(t, 0, everyCell, "play --size 4 --opponent human")
	playRun(t, 0, "a3 quit", "play --size 4 --colour red")

	var summary stats.Summary
	out, _ := playRun(t, 0, "", "stats --json")
	if err := json.Unmarshal([]byte(out), &summary); err != nil || summary.Games != 4 || summary.Boards[0].Assisted.Games != 1 {
		t.Fatalf("want four games, one of them assisted; got %v in %s", err, out)
	}
	for flags, want := range map[string]int{"": 4, "--number 2": 2} {
		var reviewed review.Review
		out, _ = playRun(t, 0, "", "review --json "+flags)
		if err := json.Unmarshal([]byte(out), &reviewed); err != nil || reviewed.Number != want {
			t.Errorf("want game %d alone; got %v in %s", want, err, out)
		}
	}
}

func TestReviewGoesOnAfterABadRecord(t *testing.T) {
	const good, bad = "[FEN \"r3/4/4/3b r\"]\n1. a3 *\n\n", "[FEN \"r3/4/4/3b r\"]\n1. c3 *\n\n"
	out, errs := playRun(t, 1, good+bad+good, "review -")
	if !strings.Contains(out, "Game 1:") || !strings.Contains(out, "Game 3:") || !strings.Contains(errs, "game 2: move 1: c3 is illegal") {
		t.Errorf("got\n%s%s", out, errs)
	}
}

func TestPlayCommandsRefuse(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("FOOTHOLD_HOME", "home")
	if err := os.WriteFile("bare.pgn", []byte("1. a5 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		line   string
		status int
		want   string
	}{
		{"play --level 0", 2, "use 1 to 10"},
		{"play --opponent hrad", 2, "easy, medium, hard"},
		{"play --level 3 --opponent hard", 2, "can't be used together"},
		{"play --colour green", 2, "use red, blue or alternate"},
		{"review", 1, "no saved game"},
		{"review -", 1, "no game in"},
		{"review missing.pgn", 1, "missing.pgn"},
		{"review bare.pgn", 2, "add --game"},
		{"review bare.pgn --game cotanak --number 2", 2, "the last game is number 1"},
		{"review bare.pgn --nodes 0", 2, "must be from 1"},
		{"serve --addr 127.0.0.1", 2, "a host and a port"},
		{"serve --addr 127.0.0.1:65536", 2, "a host and a port"},
	} {
		if _, errs := playRun(t, test.status, "", test.line); !strings.Contains(errs, test.want) {
			t.Errorf("%s: got %q, want %q", test.line, errs, test.want)
		}
	}
}

func TestServePrintsALoopbackAddressThatAnswers(t *testing.T) {
	printed, out := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() {
		done <- serveCommand{Addr: ":0"}.Run(streams{out: out, err: io.Discard, outputAlive: ctx})
		_ = out.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	address := strings.TrimPrefix(strings.TrimSpace(line), "Foothold is at http://")
	if response, err := http.Head("http://" + address); err != nil || response.StatusCode != http.StatusOK || !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("%s: got %v, %v", line, response, err)
	}
	if _, errs := playRun(t, 1, "", "serve --addr "+strings.TrimSuffix(address, "/")); !strings.Contains(errs, "choose another --addr") {
		t.Errorf("a port in use gave %q", errs)
	}
	stop()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
