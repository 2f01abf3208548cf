//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlayTakesABotsCommand(t *testing.T) {
	home := t.TempDir()
	t.Setenv("FOOTHOLD_HOME", home)
	orders := filepath.Join(home, "move")
	command := "sh ../board/web/testdata/bot.sh " + orders + ",name=Ada"
	for _, test := range []struct {
		move, stdin string
		flags, want []string
	}{
		{"d2", "a3 quit", []string{"--opponent", command}, []string{
			"Red: you. Blue: Ada.", "Blue plays d2.\n  It says: score 41, depth 3, line d2 d2.\n  Foothold scores d2 at +0 cells, exactly.\n  stderr: <b>process",
			"--opponent '" + command + "'",
		}},
		{"crash", everyCell, []string{"--opponent", command}, []string{"Ada: It exited with status 1", "IndexError", "add ,fen=true after", "Foothold makes this move", "Blue wins"}},
		{"a4", "", []string{"--watch", command, "--opponent", "weighted,Territory=-30"}, []string{"Blue: weighted,Territory=-30.", "a4 is illegal", "Red wins"}},
	} {
		if err := os.WriteFile(orders, []byte(test.move+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		status := Run(append([]string{"play", "--size", "4", "--colour", "red"}, test.flags...), strings.NewReader(test.stdin), &out, &out)
		for _, want := range test.want {
			if status != 0 || !strings.Contains(out.String(), want) {
				t.Errorf("want %q; got status %d after\n%s", want, status, &out)
			}
		}
	}
	if _, err := os.Stat(filepath.Join(home, "games.pgn")); err == nil {
		t.Error("a game against a bot was saved")
	}
	for line, want := range map[string]string{"serve --bot ./missing": "--bot: ./missing", "play --opponent ./missing": "./missing", "play --watch hard,Level=12": "Level"} {
		if _, errs := playRun(t, 2, "", line); !strings.Contains(errs, want) {
			t.Errorf("%s: got %q, want %q", line, errs, want)
		}
	}
}
