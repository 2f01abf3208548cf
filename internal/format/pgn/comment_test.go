package pgn

import (
	"testing"
	"time"

	"example.com/foothold/position"
)

func TestThoughtsAreWrittenAsOtherRunnersWriteThem(t *testing.T) {
	const took = 104 * time.Millisecond
	for text, want := range map[string]Thought{
		"+0.35/12 0.104s": {Score: 35, HasScore: true, Depth: 12, Time: took},
		"-12.00/0 0.104s": {Score: -1200, HasScore: true, Time: took},
		"0.00/1 0.000s":   {HasScore: true, Depth: 1},
		"-M4/9 0.104s":    {Score: -4, HasScore: true, Mate: true, Depth: 9, Time: took},
		"/3 0.104s":       {Depth: 3, Time: took},
		"0.104s":          {Time: took},
	} {
		if got, ok := ParseThought(text); !ok || got != want || want.String() != text {
			t.Errorf("%q was read as %+v, and written as %q", text, got, want)
		}
	}
	if got, _ := ParseThought("+0.35/12, 0.104s, n=77"); got.String() != "+0.35/12 0.104s" {
		t.Errorf("with commas, got %v", got)
	}
	for _, remark := range []string{"", Book, "0", "1/2 of the board", "good/bad 1s"} {
		if got, ok := ParseThought(remark); ok {
			t.Errorf("%q was read as %+v", remark, got)
		}
	}
}

func TestACommentStaysWithItsMove(t *testing.T) {
	g := readOne(t, "{before} a5 {book} f2 {book} (f3 {aside}) b6 {two\n lines} {more} *", Options{Game: new(position.Cotanak)})
	if g.OpeningPlies() != 2 || g.Comment(1) != Book || g.Comment(2) != "two lines more" {
		t.Errorf("got %q", g.Comments)
	}
	g.SetComment(0, "} 1-0\n[Event \"x\"]")
	if again := readOne(t, g.PGN(), Options{}); len(again.Moves) != 3 {
		t.Errorf("a comment broke out of its braces:\n%s", g.PGN())
	}
}
