package gtp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/lines"
	"example.com/foothold/position"
	"example.com/foothold/protocol"
	"example.com/foothold/protocol/internal/transcript"
	"example.com/foothold/search"
)

func TestTranscripts(t *testing.T) {
	transcript.Check(t, "../../testdata/transcripts/gtp", serveWithFlags, hideWhatVaries)
}

// serveWithFlags takes NAME=VALUE for an option, "stand-in" to search with a
// [standIn], and "plays:" with moves to search with a [recording]. "fen" and a FEN come last.
func serveWithFlags(flags []string, in io.Reader, out io.Writer) error {
	config := Config{Settings: protocol.DefaultSettings(), Version: "v1.2.3"}
	if err := transcript.SetOptions(flags, config.Settings.Set); err != nil {
		return err
	}
	if i := slices.Index(flags, "fen"); i >= 0 {
		start, err := position.ParseFEN(config.Settings.Game, strings.Join(flags[i+1:], " "))
		if err != nil {
			return err
		}
		config.Start = &start
	}
	if slices.Contains(flags, "stand-in") {
		return serve(context.Background(), in, out, config, standIn{out})
	}
	for _, flag := range flags {
		if moves, ok := strings.CutPrefix(flag, "plays:"); ok {
			return serve(context.Background(), in, out, config, &recording{moves: strings.Split(moves, ",")})
		}
	}
	return Serve(context.Background(), in, out, config)
}

var depth = regexp.MustCompile(`by best at depth \d+`)

// hideWhatVaries also drops the empty line after each response, which [FuzzServe] holds.
func hideWhatVaries(_ []string, output string) string {
	output = strings.NewReplacer(" \n\n", "\n", "\n\n", "\n", " \n", "\n").Replace(output)
	return depth.ReplaceAllString(output, "by best at depth N")
}

// standIn plays the first legal move. Given a clock, it shows it and thinks for four seconds.
type standIn struct{ out io.Writer }

func (standIn) SetOptions(search.Options) error { return nil }
func (standIn) NewGame()                        {}

func (s standIn) Search(ctx context.Context, p position.Position, limits search.Limits, _ func(search.Result)) search.Result {
	if limits.Clock != nil && s.out != nil {
		fmt.Fprintf(s.out, "(the search is given %+v)\n", *limits.Clock)
		select {
		case <-time.After(4 * time.Second):
		case <-ctx.Done():
		}
	}
	return search.Result{Move: p.Moves()[0]}
}

// recording plays the moves of a game that a real client saw.
type recording struct {
	standIn
	moves []string
}

func (r *recording) Search(_ context.Context, p position.Position, _ search.Limits, _ func(search.Result)) search.Result {
	move, _ := p.ParseMove(r.moves[0]) // An illegal one shows as (NONE).
	r.moves = r.moves[1:]
	return search.Result{Move: move}
}

func responsesTo(t *testing.T, script string) []string {
	t.Helper()
	var out strings.Builder
	if err := serve(t.Context(), strings.NewReader(script), &out, Config{Settings: protocol.DefaultSettings()}, standIn{}); err != nil {
		t.Fatal(err)
	}
	responses := strings.SplitAfter(out.String(), "\n\n")
	if rest := responses[len(responses)-1]; rest != "" {
		t.Fatalf("%q does not end with an empty line", rest)
	}
	return responses[:len(responses)-1]
}

func TestALongLineGetsOneFailure(t *testing.T) {
	padding := strings.Repeat("x", lines.Max)
	got := responsesTo(t, "7 play "+padding+"\n# "+padding+"\nname # "+padding+"\n")
	if want := []string{"?7 the line is too long: the most is 1 MiB\n\n", "= Foothold\n\n"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestServeEndsWithItsContext(t *testing.T) {
	silence, writer := io.Pipe()
	defer writer.CloseWithError(nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Serve(ctx, silence, io.Discard, Config{Settings: protocol.DefaultSettings()}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzServe holds any input to one well-formed response for each command, in order.
func FuzzServe(f *testing.F) {
	f.Add("boardsize 4\nplay b B4\ngenmove w\nundo\nshowboard\ngogui-rules_captured_count\nfinal_score")
	f.Add("time_settings 1 2 3\r\ntime_left w -1 99999999999\ngenmove\tB # move\n\n# interrupt\nkomi x")
	f.Add("foothold-option Game towers\nfoothold-option\nfoothold-scores\nfoothold-influence\nlist_commands\nquit\nname")
	f.Fuzz(func(t *testing.T, script string) {
		var numbered strings.Builder
		lines := strings.Split(script, "\n")
		for id, line := range lines {
			fmt.Fprintf(&numbered, "%d %s\n", id, line)
		}
		responses := responsesTo(t, numbered.String())
		for id, response := range responses {
			if !strings.HasPrefix(response, fmt.Sprintf("=%d ", id)) && !strings.HasPrefix(response, fmt.Sprintf("?%d ", id)) {
				t.Fatalf("command %d got %q", id, response)
			}
		}
		last := strings.ToLower(strings.Map(dropControl, lines[len(responses)-1]))
		if len(responses) < len(lines) && !strings.Contains(last, "quit") {
			t.Errorf("%d commands got %d responses", len(lines), len(responses))
		}
	})
}

func TestASeedThatIsGivenAgainRepeatsTheChoices(t *testing.T) {
	script := "foothold-option seed 5\n" + strings.Repeat("reg_genmove b\n", 20)
	var out strings.Builder
	if err := serveWithFlags([]string{"game=towers", "strategy=easy"}, strings.NewReader(script+script), &out); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); got[:len(got)/2] != got[len(got)/2:] || strings.Count(got, "=") != 42 {
		t.Errorf("got %q", got)
	}
}
