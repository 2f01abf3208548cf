package epd

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/position"
)

func TestASuiteIsReadAsPeopleSaveIt(t *testing.T) {
	const suite = "\ufeff# Two games\r\n\r\nR3/4/4/4 R 0 1; d1 2; perft 2 4 # Only Red\r\n;\r\n r2g/4/4/g2r g ;margin -8;D 3\t16;"
	entries, err := Read(strings.NewReader(suite), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	counts, err := Counts(entries)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range counts {
		got = append(got, fmt.Sprint(c.Line, c.Position.Game(), c.Position, c.Depth, c.Count))
	}
	want := []string{"3 towers r3/4/4/4 r 1 2", "3 towers r3/4/4/4 r 2 4", "5 towers r2g/4/4/g2r g 3 16"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if margin, err := entries[1].Int("margin"); margin != -8 || err != nil {
		t.Errorf("the margin is %d, %v", margin, err)
	}
	if _, err := entries[0].Int("margin"); err == nil {
		t.Error("a missing field has a value")
	}
}

func TestASuiteMustTellItsGame(t *testing.T) {
	if _, err := Read(strings.NewReader("r3/4/4/4 r"), nil, nil); !errors.Is(err, position.ErrAmbiguousGame) {
		t.Errorf("got %v", err)
	}
}

func TestNoCountIsHidden(t *testing.T) {
	const fen = "r3/4/4/3b r"
	for _, line := range []string{
		fen + ` ;id "Set #2" ;D1 9`, fen + ` ;id Set #2 ;D1 9`, fen + ` id "a; b"; D1 9;`, fen + " 0 1 D1 9", `"` + fen + ` ;id ""x"" ;D1 9"`,
	} {
		entries, err := Read(strings.NewReader(line), nil, nil)
		if counts, _ := Counts(entries); err != nil || len(counts) != 1 || counts[0].Count != 9 {
			t.Errorf("%s: got %v, %v", line, counts, err)
		}
	}
}

func TestWhatIsNotCheckedIsNamed(t *testing.T) {
	entries, err := Read(strings.NewReader("r3/4/4/3b r ;D1 2 ;id a # ;D2 4\nr3/4/4/3b r ;id b ;E2 4"), nil, nil)
	var notices []string
	Unchecked(entries, IsCount, func(text string) { notices = append(notices, text) })
	want := []string{
		`these fields are not checked: ";id" (first on line 1), ";e2" (first on line 2)`,
		`these fields are in comments, and are not checked: "# ;D2 4" (line 1)`,
		"these lines have nothing to check: 2",
	}
	if diff := cmp.Diff(want, notices); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestAnAnswerThatCouldBeMisreadIsRefused(t *testing.T) {
	for fields, want := range map[string]string{
		";margin 0 ;solve 2": "an earlier field gives 0", ";best a3 ;best b4": "given twice", ";best": "needs a move", `;id "a ;margin 2`: "never closed",
	} {
		entries, err := Read(strings.NewReader("r3/4/4/3b r "+fields), nil, nil)
		if err == nil {
			_, err = Answers(entries)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("r3/4/4/3b r ;D1 2 ;best a3 b4\r\n# comment\nr2g/4/4/g2r g ;perft 2 4")
	f.Fuzz(func(t *testing.T, suite string) {
		entries, err := Read(strings.NewReader(suite), nil, nil)
		if (err == nil) != (len(entries) > 0) {
			t.Fatalf("%d entries, and the error %v", len(entries), err)
		}
		counts, _ := Counts(entries)
		for _, count := range counts {
			if count.Depth < 0 || count.Line < 1 || count.Position.Size() < position.MinSize {
				t.Errorf("got %+v", count)
			}
		}
	})
}
