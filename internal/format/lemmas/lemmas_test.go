package lemmas

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

var (
	towers = position.New(position.Towers)
	first  = solver.Lemma{First: 0x81, Second: 0xff00, Lower: -9, Upper: 127, Nodes: 40_000}
	second = solver.Lemma{First: 1 << 63, Second: 2, Waits: -3, Lower: 4, Upper: 4, Nodes: 1 << 40}
)

func run(l solver.Lemma) string { return header(towers, 1) + "\n" + format(l) + "\n" }

func read(text string) (all []solver.Lemma, damaged int, err error) {
	damaged, err = Read(strings.NewReader(text), towers, func(l solver.Lemma) { all = append(all, l) })
	return all, damaged, err
}

func TestACutAnywhereCostsOnlyItsLine(t *testing.T) {
	for _, zeros := range []string{"", strings.Repeat("\x00", 70_000)} {
		for cut := range len(run(second)) - 1 {
			crashed := run(first) + run(second)[:cut] + zeros
			if got, damaged, err := read(crashed); err != nil || damaged > 1 || !slices.Equal(got, []solver.Lemma{first}) {
				t.Fatalf("cut at %d: got %v, %d damaged, %v", cut, got, damaged, err)
			}
			if got, damaged, err := read(crashed + run(second)); err != nil || damaged > 1 || !slices.Equal(got, []solver.Lemma{first, second}) {
				t.Fatalf("cut at %d and resumed: got %v, %d damaged, %v", cut, got, damaged, err)
			}
		}
	}
}

func TestAJournalSavedOnWindowsIsWhole(t *testing.T) {
	got, damaged, err := read(strings.ReplaceAll("\uFEFF"+run(first)+"\uFEFF"+run(second), "\n", "\r\n"))
	if err != nil || damaged != 0 || !slices.Equal(got, []solver.Lemma{first, second}) {
		t.Errorf("got %v, %d damaged, %v", got, damaged, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		run(first) + "foothold-journal 1 towers 7\n":         "line 3: this proof needs",
		run(first) + "lemma 8foothold-journal 1 cotanak 8\n": "line 3: this proof needs",
		"foothold-journal 2 towers 8\n":                      "line 1: this proof needs",
		"foothold-journal 1 towers\n" + format(first):        "not the journal",
		format(first):        "not the journal",
		"\xff\xfef\x00o\x00": "ASCII text",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestTwoRunsCanShareAJournal(t *testing.T) {
	const each = 200
	path := filepath.Join(t.TempDir(), "journal")
	var runs sync.WaitGroup
	for _, lemma := range []solver.Lemma{first, second} {
		journal, err := Append(path, towers)
		if err != nil {
			t.Fatal(err)
		}
		runs.Go(func() {
			for range each {
				_ = journal.Add(lemma) // Close reports it.
			}
			if err := journal.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	text, _ := os.ReadFile(path)
	if got, damaged, err := read(string(text)); err != nil || damaged != 0 || len(got) != 2*each {
		t.Errorf("got %d lemmas, %d damaged, %v", len(got), damaged, err)
	}
}

func TestCotanaksJournalsOfBothVersionsAreRead(t *testing.T) {
	p, lemma := position.New(position.Cotanak), solver.Lemma{First: 1, Second: 2, Nodes: 3}
	for version, want := range map[int]int{1: 2, 2: 2, 3: 0} {
		text, got := header(p, 2)+"\n"+format(lemma)+"\n"+header(p, version)+"\n"+format(lemma)+"\n", 0
		damaged, err := Read(strings.NewReader(text), p, func(solver.Lemma) { got++ })
		if damaged != 0 || (err == nil) != (want != 0) || err == nil && got != want {
			t.Errorf("version %d: got %d lemmas, %d damaged, %v", version, got, damaged, err)
		}
	}
}
