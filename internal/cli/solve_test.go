package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestSolve(t *testing.T) {
	const small = "rrr3/rr3b/rrrrbb/1rrbbb/rrrbbb/bbbbbb b"
	const uneven = "rrrrr1/rrrrr1/r1rrrr/2bbbb/2bbbb/bbbbbb b"
	suite := func(lines ...string) string { return "--suite " + fileWith(t, strings.Join(lines, "\r\n")) }
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"--size 5", 0, `^pv \w\d .*\nsolved margin 3 bestmove \w\d nodes \d+ time \d+\n$`, `info lower 3 upper 3 nodes`},
		{"--game towers --size 4 --threads 3", 0, `solved margin 8 `, ``},
		{"--all r3/4/4/3b r moves b4", 0, `^c1 margin 0\nd2 margin 0\npv .*\nsolved margin 0 `, `info move c1 margin 0`},
		{"--all " + uneven, 0, `^b2 margin 0\nb3 margin 0\n(\w\d margin -\d+\n)+pv `, ``},
		{"--all rrrr/rrrr/rrrb/bbbb b", 0, `^solved margin -6 bestmove \(none\) `, `^$`},
		{"--all 1rrr/rrrr/rrrb/bbbb b", 0, `^pass margin -6\npv pass a4\n`, ``},
		{"--size 8 --movetime 0", 1, `^unsolved lower -\d+ upper \d+\n$`, `the time ran out`},
		{"--size 8 --movetime 1 --all", 1, `^(\w\d lower -\d+ upper \d+\n){2}unsolved`, `the time ran out`},
		{"--threads 0", 2, `^$`, `--threads must be from 1`},
		{"--hash 0", 2, `^$`, `0 MiB is out of range`},
		{"startpos --suite any.epd", 2, `^$`, `not both`},
		{suite(small+" ;margin 0 ;best E5 f6", "r3/4/4/3b r"), 0, `b ;margin 0\nr3/4/4/3b r ;margin 0\n# 2 of 2 solved, 0 differ`, `nothing to check: 2`},
		{suite(small + " ;solve 2"), 1, `;margin 0 # line 1 differs: it has the margin 2\n`, `1 answers differ`},
		{suite(uneven + " ;best a2"), 1, `its best moves leave out`, ``},
		{suite(uneven+" ;best a2 b2 b3") + " --all", 1, `;best b2 b3 # line 1 differs: its best moves are a2 b2 b3`, ``},
		{suite("r7/8/8/8/8/8/8/7b r") + " --movetime 1", 1, `line 1 is unfinished: lower`, `1 are unfinished`},
		{suite(small, small+" ;margin two"), 1, `^$`, `line 2: ;margin needs a whole number`},
		{suite(small + " ;best e5 f6 a1"), 1, `^$`, `line 1: ;best has a bad move: a1 is illegal`},
		{suite("rrrr/rrrr/rrrb/bbbb b ;best (none)"), 0, `1 of 1 solved, 0 differ`, `^$`},
		{suite(small + " ;best z9"), 1, `^$`, `line 1: ;best has a bad move: "z9" is not a move`},
	} {
		got := invoke("", strings.Fields("solve "+c.line)...)
		if got.Status != c.status || !regexp.MustCompile(c.stdout).MatchString(got.Stdout) || !regexp.MustCompile(c.stderr).MatchString(got.Stderr) {
			t.Errorf("solve %s: got %+v", c.line, got)
		}
	}
}

func TestBookRefusesBeforeItWorks(t *testing.T) {
	kept, folder := fileWith(t, "precious"), t.TempDir()
	for cause, args := range map[string][]string{
		"add --overwrite":           {kept},
		"--plies must be from 0 to": {filepath.Join(folder, "a"), "--plies", "12"},
		"--threads must be from 1":  {filepath.Join(folder, "a"), "--threads", "0"},
		filepath.Join("no", "a"):    {filepath.Join(folder, "no", "a")},
	} {
		if got := invoke("", append([]string{"book"}, args...)...); got.Status == exitSuccess || !strings.Contains(got.Stderr, cause) {
			t.Errorf("book %v: want %q, got %+v", args, cause, got)
		}
	}
	if text, _ := os.ReadFile(kept); string(text) != "precious" {
		t.Errorf("the file now holds %q", text)
	}
}
