package cli

import (
	"os"
	"strings"
	"testing"
)

func TestPositionsAsJSONLines(t *testing.T) {
	want := `{"version":1,"game":"cotanak","fen":"r5/6/6/6/6/5b r","ply":0,"margin":2,"best":["a5","b6"],` +
		`"moves":[{"move":"a5","margin":2},{"move":"b6","margin":2}]}` + "\n"
	if got := invoke("", "positions", "--max-ply", "0", "--count", "1"); got != (outcome{exitSuccess, want, ""}) {
		t.Errorf("got %+v", got)
	}
}

func TestPositionsAsASuiteThatSolveAgreesWith(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, game := range []string{"cotanak", "towers"} {
		expect(t, "positions --size 5 --min-ply 8 --count 60 --out a.epd --overwrite --game "+game, 0, `^$`)
		expect(t, "solve --hash 1 --threads 1 --all --suite a.epd", 0, `# 60 of 60 solved, 0 differ`)
	}
	expect(t, "positions --max-ply 0 --count 1 --format suite", 0, ` r ;margin 2 ;best a5 b6 ;moves a5=2 b6=2\n$`)
	before, _ := os.ReadFile("a.epd")
	expect(t, "positions --out a.epd", 2, `a.epd is already there`)
	if after, _ := os.ReadFile("a.epd"); string(after) != string(before) || !strings.Contains(string(after), " ;moves ") {
		t.Errorf("the file holds:\n%s", after)
	}
}

func TestPositionsSaysWhatItCannotDo(t *testing.T) {
	expect(t, "positions --max-ply 2", 1, `^foothold: only 7 of 1000 positions were written: no more were found.*\n(\{.*\n){7}$`)
	expect(t, "positions --size 4 --max-ply 1 --decisive", 1, `only \d of`)
	expect(t, "positions --game towers --max-ply 10", 2, `before ply 24 .* give --min-ply`)
	expect(t, "positions --min-ply 20 --max-ply 19", 2, `--max-ply must be from 20 to 33`)
	expect(t, "positions --min-ply -1", 2, `--min-ply must be from 0 to 33`)
	expect(t, "positions --count 0", 2, `--count must be from 1`)
	expect(t, "positions --level 8", 2, `--level must be from 0 to 7`)
}
