package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/internal/lines"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// transcript is all that is printed in a game, with Red's moves, or everyone's, read from the table.
func transcript(ctx context.Context, table Table, fen, opponent string) (string, error) {
	options := search.DefaultOptions()
	options.Hash, options.Seed = 1, 1
	var out strings.Builder
	table.Out, table.Engine = &out, must(search.New(options))
	defer table.Engine.Close()
	start := must(position.ParseFEN(must(position.GameOfFEN(fen)), fen))
	err := table.Play(ctx, must(play.New(start, [2]play.Player{play.Human, must(play.Named(opponent))})))
	return out.String(), err
}

func TestTranscripts(t *testing.T) {
	for name, test := range map[string]struct{ fen, input string }{
		"cotanak": {"rrrr/r1b1/rrrr/r1rb r", "undo zz h8 a4 pass d3 undo B3 # a capture\r\n\r\nd3 b1"},
		"towers":  {"r2g/4/4/g2r r", "\ufeffb4 help b3 fen pgn quit c3"},
	} {
		got, err := transcript(t.Context(), Table{In: strings.NewReader(test.input), Echo: true}, test.fen, "human")
		if err != nil {
			t.Error(err)
		}
		golden.Check(t, "testdata/"+name+".txt", regexp.MustCompile(`Date ".*"`).ReplaceAllString(got, `Date "today"`))
	}
}

func TestWhatHandsType(t *testing.T) {
	for input, want := range map[string]string{
		"1. a3, d2; 2.a2 2...d3":         `"r3/r2b/r2b/3b r"`,
		"\u04303":                        "switch the keyboard's layout",
		"\n":                             "(a3 b4)> Red to move",
		strings.Repeat("a", lines.Max+1): "longer than the limit",
		"\xe03":                          "--encoding",
	} {
		got, err := transcript(t.Context(), Table{In: strings.NewReader(input)}, "r3/4/4/3b r", "human")
		if got += fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "not a cell") {
			t.Errorf("%.40q: want %q in\n%s", input, want, got)
		}
	}
}

// lastCell is won by Red's only move, a2.
const lastCell = "rrrr/rrrr/1rbb/rrbb r"

func TestAFinishedGameIsSaved(t *testing.T) {
	for _, input := range []string{"hint a2", "\xff\xfea\x002\x00\r\x00\n\x00"} {
		file := stats.In(t.TempDir())
		got, err := transcript(t.Context(), Table{In: strings.NewReader(input), Stats: file}, lastCell, "hard")
		if err != nil || !strings.Contains(got, "Red wins by 8, 12 to 4.") || must(file.Read()).Games != 1 {
			t.Errorf("%q: got %v after\n%s", input, err, got)
		}
	}
}

func TestAFailedSaveHandsOverTheRecord(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := transcript(t.Context(), Table{In: strings.NewReader("a2"), Stats: stats.In(notAFolder)}, lastCell, "hard")
	if err == nil || !strings.Contains(err.Error(), "not saved") || !strings.Contains(err.Error(), "1. a2 1-0") {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptEndsTheWaitForAMove(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close() //nolint:errcheck // never fails
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	got, err := transcript(ctx, Table{In: silent}, lastCell, "hard")
	if err == nil || !strings.Contains(got, `foothold play --game cotanak --colour red --opponent hard "`+lastCell+`"`) {
		t.Errorf("got %v after\n%s", err, got)
	}
}

func TestColourAddsNothingButColour(t *testing.T) {
	show := func(colour bool) string {
		return must(transcript(t.Context(), Table{In: strings.NewReader("b3"), Colour: colour}, "rr2/r1b1/4/3b r", "human"))
	}
	plain, coloured := show(false), show(true)
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")
	if !slices.Equal(strings.Fields(stripped), strings.Fields(plain)) || coloured == plain {
		t.Errorf("with colour:\n%s\nwithout:\n%s", coloured, plain)
	}
}

func FuzzInput(f *testing.F) {
	f.Add("b3 undo c2 \x1b[2J d3 # x\nboard")
	f.Fuzz(func(t *testing.T, input string) {
		got, err := transcript(t.Context(), Table{In: strings.NewReader(input), Echo: true}, "r2g/4/4/g2r r", "human")
		if err != nil && !strings.Contains(err.Error(), "cannot read") || strings.Contains(got, "\x1b") {
			t.Errorf("got %v after\n%s", err, got)
		}
	})
}

func TestResigning(t *testing.T) {
	table := Table{In: strings.NewReader("a3 Resign a2"), Stats: stats.In(t.TempDir())}
	got, err := transcript(t.Context(), table, "r3/4/4/3b r", "easy")
	if err != nil || !strings.Contains(got, "Red resigns. Blue wins.\nSaved in") {
		t.Errorf("got %v after\n%s", err, got)
	}
	tally := must(table.Stats.Read()).Boards[0].Unaided.Tally
	if tally != (stats.Tally{Games: 1, Losses: 1, Resigned: 1}) {
		t.Errorf("it is counted as %+v", tally)
	}
}
