package match_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/cli"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// self is the test binary, which also acts as a bot and as foothold.
var self string

func TestMain(m *testing.M) {
	switch args := slices.Concat(os.Args[1:], []string{""}); args[0] {
	case "bot":
		runFakeBot(args[1])
	case "match", "report", "sandbox":
		os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	default:
		self, _ = os.Executable()
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // Or every bot takes a second to exit.
		os.Exit(m.Run())
	}
}

// desk is a folder in which a test's bots run, and its files go.
type desk struct {
	*testing.T
	folder string
}

func newDesk(t *testing.T) desk {
	t.Parallel()
	return desk{t, t.TempDir()}
}

func (d desk) path(name string) string { return filepath.Join(d.folder, name) }

func (d desk) read(name string) string {
	d.Helper()
	text, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(text)
}

func (d desk) write(name, text string) string {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o777))
	return d.path(name)
}

func (d desk) exists(name string) bool {
	_, err := os.Stat(d.path(name))
	return err == nil
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) equal(what string, got, want any) {
	d.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		d.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (d desk) mentions(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func botCommand(vice string) string { return fmt.Sprintf(`"%s" bot %s`, self, vice) }

// bot is a player that is named after its vice.
func (d desk) bot(vice string) string {
	if testing.Short() {
		d.Skip("it starts programs")
	}
	return fmt.Sprintf("%s,name=%s,folder=%s", botCommand(vice), vice, d.folder)
}

// flags come before a test's own, which override them. No wait is short unless the test says so.
func (d desk) flags(args ...string) []string {
	return slices.Concat([]string{"match", "--games=2", "--concurrency=1", "--grace=60s", "--startup=60s", "--pgn", d.path("games.pgn")}, args)
}

func run(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = cli.Run(args, strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

// result is what scripts read of --json, and the notices that came with it.
type result struct {
	Games   int
	Players []standing
	Endings map[string]int
	SPRT    struct{ Verdict string }
	Notices string `json:"-"`
}

type standing struct {
	Name                          string
	Wins, Draws, Losses, Forfeits int
}

// play runs a match that must succeed, and print one JSON object and nothing else.
func (d desk) play(args ...string) result {
	d.Helper()
	return d.succeed(d.flags(args...)...)
}

func (d desk) succeed(args ...string) result {
	d.Helper()
	status, stdout, stderr := run(append(args, "--json")...)
	r := result{Notices: stderr}
	if err := json.Unmarshal([]byte(stdout), &r); status != 0 || err != nil {
		d.Fatalf("status %d, %v\n%s%s", status, err, stdout, stderr)
	}
	return r
}

// refuse runs a match that must fail with no result, and returns its message.
func (d desk) refuse(want int, args ...string) string {
	d.Helper()
	status, stdout, stderr := run(d.flags(args...)...)
	if status != want || stdout != "" {
		d.Errorf("%q: status %d, want %d\n%s%s", args, status, want, stdout, stderr)
	}
	return stderr
}

// games is the records in some files, in the order of the schedule.
func (d desk) games(names ...string) []*pgn.Game {
	d.Helper()
	var games []*pgn.Game
	for _, name := range names {
		for g, err := range pgn.ReadFile(d.path(name), pgn.Options{}) {
			d.must(err)
			games = append(games, g)
		}
	}
	slices.SortFunc(games, func(a, b *pgn.Game) int { return a.Slot.Number - b.Slot.Number })
	return games
}

// plays is what must be the same in any two runs of one schedule.
func (d desk) plays(names ...string) (plays []string) {
	d.Helper()
	for _, g := range d.games(names...) {
		plays = append(plays, fmt.Sprint(g.Slot.Run, g.Slot.Number, g.Players, position.JoinMoves(g.Moves), g.Termination))
	}
	return plays
}

// heard is the lines that the bots were sent, of those that begin with the prefix.
func (d desk) heard(prefix string) []string {
	d.Helper()
	return slices.DeleteFunc(strings.Split(strings.TrimSpace(d.read("heard.log")), "\n"),
		func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

func (d desk) launches() int { return len(strings.Fields(d.read("pids.log"))) }
