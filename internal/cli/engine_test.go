package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/protocol"
)

func TestTheEngineIsSilentUntilSpokenTo(t *testing.T) {
	if got := invoke(""); got != (outcome{}) {
		t.Errorf("got %+v", got)
	}
}

// Allocations stand in for the time before ugiok, since they do not vary with the machine's load.
func TestTheEngineDoesLittleBeforeUgiok(t *testing.T) {
	for line, budget := range map[string]float64{"": 600, "--game towers --Hash=16": 900, "engine": 3500} {
		var got outcome
		allocations := testing.AllocsPerRun(5, func() { got = invoke("ugi\n", strings.Fields(line)...) })
		if allocations > budget || !strings.HasSuffix(got.Stdout, "ugiok\n") {
			t.Errorf("foothold %s: %v allocations, of %v allowed, and %+v", line, allocations, budget, got)
		}
	}
}

func TestEveryOptionIsAFlag(t *testing.T) {
	values := map[string]string{
		"Game": "towers", "Size": "5", "Strategy": "hard", "Level": "3", "Seed": "9", "Hash": "2", "Threads": "4",
		"MultiPV": "6", "MoveOverhead": "70", "Ponder": "true", "OwnBook": "false", "EvalFile": "<empty>",
		"Territory": "7", "Mobility": "-4", "Connectivity": "30", "Expansion": "1", "Exploration": "70",
	}
	for _, option := range protocol.Options() {
		value := values[option.Name]
		want := regexp.MustCompile(`(?m)^option name ` + option.Name + ` type \w+ default ` + value + `( |$)`)
		for _, args := range [][]string{
			{"--" + strings.ToLower(option.Name), value},
			{"--" + option.Name + "=" + strings.ToUpper(value)},
		} {
			if got := invoke("ugi\n", args...); !want.MatchString(got.Stdout) {
				t.Errorf("%q: %+v", args, got)
			}
		}
	}
}

func TestSwitchesNeedNoValue(t *testing.T) {
	got := invoke("ugi\n", "--ponder", "--no-own-book", "--strict").Stdout
	if !strings.Contains(got, "Ponder type check default true") || !strings.Contains(got, "OwnBook type check default false") {
		t.Errorf("got %s", got)
	}
}

func TestAFlagTakesANegativeNumber(t *testing.T) {
	if got := invoke("ugi\n", "--seed", "-1"); !strings.Contains(got.Stdout, "Seed type spin default -1 min -1 ") {
		t.Errorf("got %+v", got)
	}
}

func TestStrictEndsAtTheFirstError(t *testing.T) {
	got := invoke("query p1turn\nsetoption size 9\nquery p1turn\n", "--strict")
	want := outcome{exitFailure, "response true\n", "foothold: Size cannot be \"9\": use 4 to 8, or 0 for the game's own\n"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGTPTakesItsGameAndLimitsFromFlags(t *testing.T) {
	got := invoke("gogui-rules_game_id\ngogui-rules_board_size\nfoothold-scores\n", "gtp", "--game", "towers", "--size", "7", "--depth", "0")
	if !strings.HasPrefix(got.Stdout, "= Towers\n\n= 7\n\n") || !strings.HasSuffix(got.Stdout, "at depth 1\n\n") {
		t.Errorf("got %+v", got)
	}
}

func TestPerftCounts(t *testing.T) {
	for line, want := range map[string]string{
		"perft 1 startpos --size 4 moves --divide b4": "c1: 1\nd2: 1\nNodes searched: 2\n",
		"perft 0":                          "Nodes searched: 1\n",
		"perft 6":                          "Nodes searched: 484\n",
		"perft 6 --size 4":                 "Nodes searched: 464\n",
		"perft 3 --divide":                 "a5: 6\nb6: 6\nNodes searched: 12\n",
		"perft 3 --game TOWERS":            "Nodes searched: 588\n",
		"perft 4 R2G/4/4/G2R R 0 1":        "Nodes searched: 24\n",
		"perft 2 startpos moves b6":        "Nodes searched: 6\n",
		"perft 1 --game towers r3/4/4/4 r": "Nodes searched: 9\n",
	} {
		if got := invoke("", strings.Fields(line)...); got.Status != exitSuccess || got.Stdout != want {
			t.Errorf("foothold %s: want %q, got %+v", line, want, got)
		}
	}
}

func TestPerftChecksASuite(t *testing.T) {
	for suite, want := range map[string]outcome{
		"r3/4/4/3b r ;D1 2 ;D2 4\nr2g/4/4/g2r r ;D3 16 ;D9 0": {exitSuccess, "3 of 3 counts are right\n", ""},
		"# one is wrong\nr3/4/4/3b r ;D1 2 ;D2 5":             {exitFailure, "line 2: r3/4/4/3b r at depth 2 counts 4, not 5\n1 of 2 counts are right\n", "counts that differ"},
		"r3/4/4/3b r ;margin 0":                               {exitFailure, "", "no counts to check"},
		"r3/4/4/3b r ;D1 two":                                 {exitFailure, "", `line 1: "1 two" is not a depth and a count`},
		"r3/4/4/3b r ;D1 2\nr3/4/3b r ;D1 2":                  {exitFailure, "", "line 2: a FEN has 4 to 8 rows"},
	} {
		got := invoke("", "perft", "3", "--suite", fileWith(t, suite))
		if got.Status != want.Status || got.Stdout != want.Stdout || !strings.Contains(got.Stderr, want.Stderr) {
			t.Errorf("%q: want %+v, got %+v", suite, want, got)
		}
	}
}

func TestBenchRepeatsItsNodeCount(t *testing.T) {
	const speed = "Nodes a second: "
	first, rate, _ := strings.Cut(invoke("", "bench", "--depth", "3").Stdout, speed)
	second, _, _ := strings.Cut(invoke("", "bench", "--depth", "3").Stdout, speed)
	if first != second || !regexp.MustCompile(`\nNodes searched: [1-9]\d+\n$`).MatchString(first) || rate == "" {
		t.Errorf("first:\n%s%s\nsecond:\n%s", first, rate, second)
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"foothold per":                "perft",
		"foothold compl":              "completion",
		"foothold --str":              "--strategy --strict",
		"foothold --strategy g":       "grabber globalist",
		"foothold gtp --game ":        "cotanak towers",
		"foothold perft --game=t":     "--game=towers",
		"foothold perft --divide --s": "--size --suite",
		"foothold perft --suite ":     "",
		"foothold match easy h":       "hard",
		"foothold completion ":        "bash zsh fish",
		"foothold cou":                "",
		"foothold train f":            "fit",
		"foothold nonsense ":          "",
	} {
		got := invoke("", "complete", "--", line)
		if got.Status != exitSuccess || strings.Join(strings.Fields(got.Stdout), " ") != want {
			t.Errorf("%q: want %q, got %+v", line, want, got)
		}
	}
}
