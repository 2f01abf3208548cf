package cli

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// expect runs a line, and holds its exit status and its two outputs together to a pattern.
func expect(t *testing.T, line string, status int, pattern string) string {
	t.Helper()
	got := invoke("", strings.Fields(line)...)
	if got.Status != status || !regexp.MustCompile(pattern).MatchString(got.Stderr+got.Stdout) {
		t.Errorf("%s: got %+v, want %q", line, got, pattern)
	}
	return got.Stdout
}

func nodesOf(output string) int {
	nodes, _ := strconv.Atoi(regexp.MustCompile(`nodes (\d+) time \d+\n$`).FindStringSubmatch(output)[1])
	return nodes
}

func TestSolveAtLeast(t *testing.T) {
	expect(t, "solve --size 5 --at-least 3", 0, `\nsettled lower 3 upper \d+ bestmove \w\d nodes \d+ time \d+\n$`)
	expect(t, "solve --size 5 --at-least 4", 0, `\nsettled lower -?\d+ upper 3 bestmove`)
	expect(t, "solve --game towers --at-least -60", 0, `^settled lower -\d+ upper \d+ bestmove \w\d nodes \d time`)
	expect(t, "solve --game towers --at-least 9 --movetime 0", 1, `\nunsolved lower`)
	expect(t, "solve --at-least 1 --suite any.epd", 2, `not for --suite`)
}

func TestSolveAsJSON(t *testing.T) {
	var got map[string]any
	if err := json.Unmarshal([]byte(expect(t, "solve --json --all 1rrr/rrrr/rrrb/bbbb b", 0, ``)), &got); err != nil {
		t.Fatal(err)
	}
	delete(got, "time")
	delete(got, "nodes")
	if diff := cmp.Diff(map[string]any{
		"fen": "1rrr/rrrr/rrrb/bbbb b", "status": "solved", "lower": -6.0, "upper": -6.0, "margin": -6.0, "bestmove": "pass",
		"pv": []any{"pass", "a4"}, "moves": []any{map[string]any{"move": "pass", "lower": -6.0, "upper": -6.0, "margin": -6.0}},
	}, got); diff != "" {
		t.Error(diff)
	}
	expect(t, "solve --json --size 8 --movetime 0", 1, `"status":"unsolved".*"margin":null`)
	expect(t, "solve --json --suite "+fileWith(t, "r3/4/4/3b r ;margin 2"), 1, `\n\{.*"margin":0,.*"differs":"it has the margin 2"\}\n$`)
}

func TestCertificates(t *testing.T) {
	t.Chdir(t.TempDir())
	expect(t, "solve --game towers --size 6 --certificate six", 0, `solved margin 6`)
	expect(t, "verify six", 0, `Red's final margin is at least 6\n.*Green's final margin is at least -6\n.*exactly 6\n$`)
	expect(t, "solve --game towers --size 5 --at-least 16 --certificate five", 0, `settled`)
	expect(t, "verify five", 0, `^verified in \d+ steps: from r3g/5/5/5/g3r r, Green's final margin is at least -15\n$`)
	expect(t, "solve --game towers --movetime 0 --certificate five --overwrite", 1, `unfinished`)
	expect(t, "verify five", 0, `at least -15`)
	expect(t, "book out --from five", 1, `five: it is about r3g.*not the start of 8×8`)
	expect(t, "solve --size 5 --certificate other", 0, `solved margin 3`)
	expect(t, "verify other", 0, `(?s)Blue's final margin is at least -3\n.*Red's margin is exactly 3`)
	expect(t, "solve --game towers --certificate "+filepath.Join("no", "folder"), 1, `^foothold: .*folder`)
	expect(t, "verify "+fileWith(t, "hello"), 1, `nothing is proved: .*line 1`)
}

func TestACertificateReplacesNothingUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	const solve = "solve --game towers --size 4 "
	file := fileWith(t, "precious")
	expect(t, solve+"--certificate "+file, 2, `is already there: add --overwrite`)
	if kept, _ := os.ReadFile(file); string(kept) != "precious" {
		t.Errorf("the file now holds %q", kept)
	}
	expect(t, solve+"--overwrite --certificate "+file, 0, `solved`)
	expect(t, "verify "+file, 0, `exactly 8`)
	expect(t, solve+"--certificate "+fileWith(t, ""), 0, `solved`)
	expect(t, solve+"--certificate -", 2, `the name of a file`)
	expect(t, solve+"--journal j --overwrite", 2, `only for --certificate`)
	expect(t, solve+"--journal j --certificate j", 2, `different files`)
	expect(t, solve+"--journal j", 0, `solved`)
	if err := os.Link("j", "alias"); err != nil {
		t.Skip(err)
	}
	expect(t, solve+"--journal j --certificate alias --overwrite", 2, `different files`)
}

func TestACertificateIsReadHoweverItWasSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	expect(t, "solve --game towers --size 4 --certificate four", 0, `solved`)
	written, _ := os.ReadFile("four")
	proof := string(written)
	for _, saved := range []string{
		"\uFEFF" + proof, strings.TrimSpace(proof), strings.ReplaceAll(proof, "\n", "\r"),
		"\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(proof, "\n", "\r\n"), ""), "\x00") + "\x00",
	} {
		expect(t, "verify "+fileWith(t, saved), 0, `exactly 8`)
		if got := invoke(saved, "verify", "-"); got.Status != 0 {
			t.Errorf("%q: got %+v", saved, got)
		}
	}
	expect(t, "verify "+fileWith(t, "\x1f\x8b\x08"), 1, `compressed with gzip: unpack it`)
	expect(t, "verify "+fileWith(t, strings.Replace(proof, "step", strings.Repeat("x", 2<<20), 1)), 1, `[^\d]: line 4: it is longer than`)
}

func TestAJournalIsResumedAfterACrash(t *testing.T) {
	t.Chdir(t.TempDir())
	const solve = "solve --threads 1 --journal j"
	whole := nodesOf(expect(t, solve, 0, `solved margin 2`))
	text, _ := os.ReadFile("j")
	// The last line is cut short, and one in the middle claims something else.
	lines := strings.SplitAfter(string(text), "\n")
	lines[3] = strings.Replace(lines[3], " ", " 1", 1)
	crashed := strings.Join(lines[:len(lines)*3/4], "")
	if err := os.WriteFile("j", []byte(crashed[:len(crashed)-9]), 0o600); err != nil {
		t.Fatal(err)
	}
	resumed := nodesOf(expect(t, solve, 0, `(?s)2 lines are damaged.*solved margin 2`))
	finished := nodesOf(expect(t, solve, 0, `(?s)2 lines are damaged.*solved margin 2`))
	if resumed > whole*3/4 || finished >= resumed {
		t.Errorf("%d nodes at first, %d after the crash and %d when all is known", whole, resumed, finished)
	}
	expect(t, solve+" --size 5", 1, `j: line 1: this proof needs a journal that begins "foothold-journal 2 cotanak 5"`)
	other := fileWith(t, "precious")
	expect(t, "solve --journal "+other, 1, `not the journal of a proof`)
	if kept, _ := os.ReadFile(other); string(kept) != "precious" {
		t.Errorf("the file now holds %q", kept)
	}
	expect(t, solve+" --journal missing", 1, `missing`)
}

func TestShardsLeaveLittleForTheLastRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it proves that Red wins 8×8 Towers")
	}
	t.Chdir(t.TempDir())
	// A journal leaves out small results, so the proof must be a large one.
	const solve = "solve --game towers --threads 1 --at-least 1 "
	sharded := nodesOf(expect(t, solve+"--journal a --shard 1/2", 0, `\nfinished shard 1/2 jobs \d+ of \d+ nodes`)) +
		nodesOf(expect(t, solve+"--journal b --shard 2/2", 0, `\nfinished shard 2/2`))
	last := nodesOf(expect(t, solve+"--journal a --journal b --certificate c", 0, `settled`))
	if last > sharded/3 {
		t.Errorf("the shards took %d nodes, and the last run %d", sharded, last)
	}
	expect(t, "verify c", 0, `verified`)
	expect(t, "solve --size 5 --journal d --shard 2/"+strconv.Itoa(math.MaxInt), 0, `finished shard 2/\d+ jobs 1 of 1 `)
	expect(t, solve+"--shard 1/2", 2, `needs --journal`)
	expect(t, solve+"--shard 3/2 --journal a", 2, `is not I/N`)
	expect(t, "solve --game towers --shard 1/2 --journal a --movetime 0", 1, `unfinished shard 1/2 jobs 0 of`)
}
