package openings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// checkPlayable fails unless an opening is legal, and leaves a game to play.
func checkPlayable(t *testing.T, o Opening) {
	t.Helper()
	p := o.Start
	for _, move := range o.Moves {
		if err := p.Check(move); err != nil {
			t.Fatalf("%v: %v", o, err)
		}
		p = p.Play(move)
	}
	if p.Over() {
		t.Fatalf("%v is over", o)
	}
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q: got the error %v, want one with %q", input, err, want)
	}
}

const (
	cotanakStart = "r5/6/6/6/6/5b r"
	laterFEN     = "r5/r5/6/6/5b/5b r"
)

var openingForms = map[string]string{
	"a5 f2":                                 cotanakStart + " [a5 f2]",
	"1. A5 F2 2. a4  # the edge":            cotanakStart + " [a5 f2 a4]",
	"Q1 practice\nQ1 practice,a5 f2,Q2 too": cotanakStart + " [a5 f2]",
	"Edge: a5 f2":                           cotanakStart + " [a5 f2]",
	"Edge,a5,f2,7,good":                     cotanakStart + " [a5 f2]",
	"1) a5 f2":                              cotanakStart + " [a5 f2]",
	"• a5 f2":                               cotanakStart + " [a5 f2]",
	"startpos":                              cotanakStart + " []",
	"position startpos moves a5":            cotanakStart + " [a5]",
	"\uFEFFOpenings for Q1, 3/4/2026;;\r\n\r\n\"a5\";\"f2\";\r\n": cotanakStart + " [a5 f2]",
	"1.a5 f2":                                 cotanakStart + " [a5 f2]",
	"1.a5! 1...f2 {solid} 2.a4 *":             cotanakStart + " [a5 f2 a4]",
	"B12,\"a5,f2\",0.5,\"Set #2\"":            cotanakStart + " [a5 f2]",
	"a5 # \xfe":                               cotanakStart + " [a5]",
	laterFEN + ` id "one";`:                   laterFEN + " []",
	laterFEN + ` bm a4; id "a; b5"; c0 "a4";`: laterFEN + " []",
	laterFEN + ` c0 "a4";`:                    laterFEN + " []",
	laterFEN + " D1 3; D10 9":                 laterFEN + " []",
	"{Openings\nfor week 1}\n; and more\n[Variant \"cotanak\"]\n\n1. a5 *": cotanakStart + " [a5]",
	"```\na5\n```":                                    cotanakStart + " [a5]",
	laterFEN + " 0 1":                                 laterFEN + " []",
	laterFEN + " ; D1 3 ; D2 9":                       laterFEN + " []",
	"position fen " + laterFEN + " moves a4":          laterFEN + " [a4]",
	"name,fen,moves\nÇağrı," + laterFEN + ",a4 f3,ok": laterFEN + " [a4 f3]",
	"moves,fen\na4 f3," + laterFEN:                    laterFEN + " [a4 f3]",
	"moves,fen\nb6 e1," + laterFEN:                    laterFEN + " [b6 e1]",
	"moves,result\na5 f2," + laterFEN:                 cotanakStart + " [a5 f2]",
	"R3G/5/5/5/G3R\tG":                                "r3g/5/5/5/g3r g []",
	"rb2/b3/4/4 r 0000":                               "rb2/b3/4/4 r [pass]",
	"[Variant \"towers\"]\n\n1. d5 *":                 "r6g/8/8/8/8/8/8/g6r r [d5]",
	"[FEN \"" + laterFEN + "\"]\n\n1. a4 {edge} f3":   laterFEN + " [a4 f3]",
}

func TestOpeningForms(t *testing.T) {
	for text, want := range openingForms {
		got, err := Read(saved(t, text), Options{})
		if diff := cmp.Diff("[{"+want+"}]", fmt.Sprint(got)); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestBadOpenings(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "no openings",
		"a5\n\na5 a5":                   "line 3: a5 is illegal",
		"a5\nnonsense":                  "line 2: \"nonsense\" is not",
		"a5,f2,a44,f3":                  `line 1: "a44" is not a move`,
		"a5,f2,4a":                      `line 1: "4a" is not a move`,
		"a5,f2,oops,f3":                 `line 1: "oops" is not a move`,
		"a5,f2,bb":                      `line 1: "bb" is not a move`,
		"a5 f2,a9":                      `line 1: "a9" is not a move`,
		"a5,f2,a4f3":                    `line 1: "a4f3" is not a move`,
		"a5 f2,a44 f33":                 `line 1: "a44" is not a move`,
		"a5f2\nb6":                      `line 1: "a5f2" is not a move`,
		"a5-f2-a4\nb6":                  `line 1: "a5-f2-a4" is not a move`,
		"Edge (a5 f2)\nb6":              "a label goes before a colon",
		"a5 f2 44":                      `line 1: "44" is not a move`,
		"bb a5 f2":                      "a remark goes after a #",
		"bb,a5,f2":                      `line 1: "bb" is not a move`,
		"bb\na5":                        `line 1: "bb" is not`,
		"r5/6/5b r\na5":                 "line 1",
		laterFEN + ",bb f3":             `"bb" is not a move`,
		strings.Repeat("title\n", 1000): "at least 100 rows are bad",
		"5a f2":                         `line 1: "5a" is not a move`,
		"a44\na5":                       "line 1",
		"a5 f\xfe":                      "--encoding",
		laterFEN + " movs a4":           `"movs" is not a move`,
		"r5/6/6/6/6/5b\na5":             "line 1",
		"r5/6/6/6/6/6b r\na5":           "line 1",
		laterFEN + "\nr3/4/4/3b r":      "line 2: the board has 4 rows",
		laterFEN + "\nr4g/6/6/6/6/6 r":  "line 2",
		"rrrr/rrrr/bbbb/bbbb r":         "already over",
		"r3/4/4/4 r":                    "no b or g",
		"[Event \"x\"]\n\n1. a5 *":      "no Variant tag",
		"[Variant \"cotanak\"]\n\n1. a5 *\n\n[Variant \"towers\"]\n\n1. d5 *": "game 2 is not on the match's board",
	} {
		_, err := parse(strings.NewReader(text), "o.txt", Options{})
		checkError(t, text, err, want)
	}
}

func TestWhatIsNotUsedIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"1. a5 f2 # a comment\n" + laterFEN + " 0 1 moves a4": "",
		"name,moves\nEdge,a5 f2,good":                         `"name moves" (line 1), "Edge good" (line 2)`,
		"[Variant \"cotanak\"]\n1. a5 (1. b6) *":              "the variations in game 1",
	} {
		got := ""
		_, err := parse(strings.NewReader(text), "o.txt", Options{Notice: func(notice string) { _, got, _ = strings.Cut(notice, "not used: ") }})
		if err != nil || got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func FuzzOpenings(f *testing.F) {
	for text := range openingForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		openings, err := parse(strings.NewReader(text), "o.txt", Options{})
		if err != nil {
			return
		}
		first := openings[0].Start
		if slices.ContainsFunc(openings, func(o Opening) bool { return o.Start.Game() != first.Game() || o.Start.Size() != first.Size() }) {
			t.Fatalf("the boards differ: %v", openings)
		}
		for _, o := range openings {
			checkPlayable(t, o)
		}
	})
}
