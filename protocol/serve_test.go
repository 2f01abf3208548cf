package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/internal/lines"
	"example.com/foothold/position"
)

// answers is the lines that the real engine writes for a script.
func answers(t *testing.T, script string) []string {
	t.Helper()
	return answersTo(t, strings.NewReader(script), "hash=1")
}

func answersTo(t *testing.T, in io.Reader, flags ...string) []string {
	t.Helper()
	var out strings.Builder
	if err := serveWithFlags(flags, in, &out); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func TestQueriesGiveTheKnownAnswers(t *testing.T) {
	for _, game := range position.Games() {
		entries, err := epd.ReadFile(fmt.Sprintf("../testdata/vectors/%v-rules.epd", game), &game)
		if err != nil {
			t.Fatal(err)
		}
		script, want := fmt.Sprintf("setoption game %v\n", game), []string(nil)
		for _, entry := range entries {
			script += fmt.Sprintf("position fen %v\n", entry.Position)
			for _, topic := range []string{"result", "moves", "influence"} {
				words, _ := entry.Words(topic)
				if topic == "moves" && len(words) == 0 {
					words = []string{"(none)"}
				}
				script += "query " + topic + "\n"
				want = append(want, strings.Join(append([]string{"response"}, words...), " "))
			}
		}
		if diff := cmp.Diff(want, answers(t, script)); diff != "" {
			t.Errorf("%v (-want +got):\n%s", game, diff)
		}
	}
}

var infoLine = regexp.MustCompile(`^info depth (\d+) seldepth \d+ multipv (\d+) score cp (-?\d+)( proven)? nodes \d+ nps \d+ hashfull \d+ time \d+ pv (.+)$`)

func TestInfoLinesHaveLegalPlayAndLeadToTheBestMove(t *testing.T) {
	for _, game := range position.Games() {
		lines := answers(t, fmt.Sprintf("setoption game %v\nsetoption multipv 2\ngo depth 4\n", game))
		var fields, chosen []string
		for _, line := range lines[:len(lines)-1] {
			if fields = infoLine.FindStringSubmatch(line); fields == nil {
				t.Fatalf("malformed: %s", line)
			}
			moves := strings.Fields(fields[5])
			if _, err := position.New(game).PlayText(moves...); err != nil {
				t.Errorf("%s: %v", line, err)
			}
			if fields[2] == "1" {
				chosen = moves
			}
		}
		if fields[1] != "4" || fields[2] != "2" || lines[len(lines)-1] != "bestmove "+chosen[0] {
			t.Errorf("want two lines of depth 4, then the first one's move; got\n%s", strings.Join(lines, "\n"))
		}
	}
}

func TestAnExactScoreIsMarkedProven(t *testing.T) {
	lines := answers(t, "setoption game towers\nsetoption size 4\ngo nodes 10000000\n")
	if last := lines[len(lines)-2]; !strings.Contains(last, " score cp 800 proven nodes ") {
		t.Errorf("Red wins 4×4 Towers by 8, but got %s", last)
	}
}

func TestANewGameSearchesAsANewProcessDoes(t *testing.T) {
	const options, search = "setoption game towers\nsetoption seed 3\n", "position startpos moves d5\ngo nodes 3000\n"
	timing := regexp.MustCompile(` (nps|time) \d+`)
	fresh := timing.ReplaceAllString(strings.Join(answers(t, options+search), "\n"), "")
	used := timing.ReplaceAllString(strings.Join(answers(t, options+"go depth 4\nuginewgame\n"+search), "\n"), "")
	if !strings.HasSuffix(used, "\n"+fresh) {
		t.Errorf("after uginewgame:\n%s\nin a new process:\n%s", used, fresh)
	}
}

func TestASeedGivenAgainRepeatsItsChoices(t *testing.T) {
	series := "setoption seed 7\n" + strings.Repeat("go\n", 12)
	lines := answers(t, "setoption game towers\nsetoption strategy easy\n"+series+series)
	moves := slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "bestmove") })
	if diff := cmp.Diff(moves[:12], moves[12:]); diff != "" {
		t.Errorf("(-first +second):\n%s", diff)
	}
}

func TestEveryEdgeOfEveryLimitGivesOneLegalMove(t *testing.T) {
	limits := []string{"depth", "nodes", "movetime", "p1time", "wtime", "p1time 1 p1inc", "p1time 1 movestogo"}
	for _, limit := range limits {
		for _, value := range []string{"0", "-1", "1", "+1", "-99999999999999999999", "9223372036854775807", "99999999999999999999"} {
			// Only a small limit could end a search of the large board in time.
			p, _ := position.Start(position.Towers, 8)
			if value[0] == '9' {
				p, _ = position.Start(position.Towers, 4)
			}
			lines := answers(t, fmt.Sprintf("setoption game towers\nposition fen %v\ngo %s %s\n", p, limit, value))
			move, _ := strings.CutPrefix(lines[len(lines)-1], "bestmove ")
			if _, err := p.ParseMove(move); err != nil || strings.Contains(lines[0], "error") {
				t.Errorf("go %s %s: %q", limit, value, lines)
			}
		}
	}
}

func TestAHashTooLargeForTheMachineIsRefused(t *testing.T) {
	lines := answers(t, "setoption hash "+strconv.Itoa(maxHash)+"\ngo depth 1\n")
	if !strings.Contains(lines[0], "that this machine can hold") || !strings.HasPrefix(lines[len(lines)-1], "bestmove ") {
		t.Errorf("got %q", lines)
	}
}

func TestAPathIsTheRestOfTheLineAsTyped(t *testing.T) {
	const path = `C:\My  Weights\Value name.BIN`
	for _, args := range []string{"name EvalFile value " + path, "evalfile \t " + path} {
		if name, value := splitOption(args); !strings.EqualFold(name, "EvalFile") || value != path {
			t.Errorf("%s gives %q and %q", args, name, value)
		}
	}
}

func TestEveryOptionReadsWhatItWrites(t *testing.T) {
	values := map[string]string{
		"Territory": "-30", "Mobility": "0", "Connectivity": "30", "Expansion": "7", "Exploration": "70",
		"Game": "towers", "Size": "5", "Strategy": "hard", "Level": "3", "Seed": "9", "Hash": "2", "Threads": "4",
		"MultiPV": "6", "MoveOverhead": "70", "Ponder": "true", "OwnBook": "false", "EvalFile": "a b",
	}
	settings := DefaultSettings()
	for name, value := range values {
		if err := settings.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	for _, option := range Options() {
		if got := option.Value(settings); got != values[option.Name] {
			t.Errorf("%s is %q, want %q", option.Name, got, values[option.Name])
		}
	}
}

// endless repeats one byte.
type endless byte

func (e endless) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = byte(e)
	}
	return len(buffer), nil
}

func paddedLine(beginning string, size int64) io.Reader {
	padding := io.LimitReader(endless(' '), size-int64(len(beginning)))
	return io.MultiReader(strings.NewReader(beginning), padding, strings.NewReader("\r\n"))
}

func TestALongLineIsRefusedAndStillAnswered(t *testing.T) {
	const refusal = "info string error: the line is too long: the most is 1 MiB"
	for beginning, want := range map[string][]string{
		"":                  {refusal, "response false"},
		"isready":           {refusal, "readyok", "response false"},
		"query fen":         {refusal, "response none", "response false"},
		"go depth 9":        {refusal, "bestmove a5", "response false"},
		"go perft 1":        {refusal, "Nodes searched: none", "response false"},
		"solve":             {refusal, "unsolved lower -36 upper 36", "response false"},
		"position startpos": {refusal, "response true"},
	} {
		in := io.MultiReader(paddedLine(beginning, lines.Max+1), paddedLine("query gameover", lines.Max))
		if diff := cmp.Diff(want, answersTo(t, in, "stand-in")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", beginning, diff)
		}
	}
}

func TestALongLineIsNotHeldInMemory(t *testing.T) {
	const size = 64 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	answersTo(t, paddedLine("position", size))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size/4 {
		t.Errorf("a line of %d bytes allocated %d", size, allocated)
	}
}

func TestAScriptLongerThanTheQueueRunsToItsEnd(t *testing.T) {
	const count = 2 * maxWaiting / (lines.Max / 2)
	line := "position startpos moves" + strings.Repeat(" ", lines.Max/2) + "b6\n"
	got := answersTo(t, strings.NewReader("go infinite\n"+strings.Repeat(line, count)+"query p1turn\n"), "stand-in")
	want := []string{"info string the search is stopped, since 16 MiB of commands are waiting for it", "bestmove a5", "response false"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

type brokenWriter struct{ err error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailuresEndASearchAndTheConversation(t *testing.T) {
	failure := errors.New("failure")
	config := Config{Settings: DefaultSettings()}
	config.Settings.Game, config.Settings.Search.Hash = position.Towers, 1
	thenSilence := func(script string) io.Reader {
		silence, writer := io.Pipe()
		t.Cleanup(func() { writer.CloseWithError(nil) })
		return io.MultiReader(strings.NewReader(script), silence)
	}
	cancelled, cancel := context.WithCancelCause(t.Context())
	cancel(failure)
	for name, err := range map[string]error{
		"writing":    Serve(t.Context(), thenSilence("go infinite\n"), brokenWriter{failure}, config),
		"reading":    Serve(t.Context(), io.MultiReader(strings.NewReader("solve\n"), iotest.ErrReader(failure)), io.Discard, config),
		"cancelling": Serve(cancelled, thenSilence("go infinite\n"), io.Discard, config),
	} {
		if !errors.Is(err, failure) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
