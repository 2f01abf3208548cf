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
	entries, err := Read(strings.NewReader(suite), nil)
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
	if _, err := Read(strings.NewReader("r3/4/4/4 r"), nil); !errors.Is(err, position.ErrAmbiguousGame) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("r3/4/4/3b r ;D1 2 ;best a3 b4\r\n# comment\nr2g/4/4/g2r g ;perft 2 4")
	f.Fuzz(func(t *testing.T, suite string) {
		entries, err := Read(strings.NewReader(suite), nil)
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
