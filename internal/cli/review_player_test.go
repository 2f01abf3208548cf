package cli

import (
	"strings"
	"testing"
)

func TestReviewSumsUpOnePlayer(t *testing.T) {
	const game = "[White \"Ada\"] [Black \"Bo\"] [FEN \"4/4/3r/1r1b r\"]\n1. a1 c1 *\n\n"
	for flags, want := range map[string]string{
		"--player Ada":        "    2     1    1  a1      c1    c1     4/4/3r/1r1b r\n",
		"--player Ada --json": `"games":2,"moves":2,"mistakes":2,"lost":4,"perMove":2,`,
		"--player Bo":         "No move lost a cell.",
		"--player ada":        `no game was played by "ada": the players include ["Ada" "Bo"]`,
	} {
		if got := invoke(game+game, strings.Fields("review - "+flags)...); strings.Count(got.Stdout+got.Stderr, want) != 1 {
			t.Errorf("%s: want %q once, got %+v", flags, want, got)
		}
	}
}
