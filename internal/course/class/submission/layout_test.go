package submission

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
)

type files = map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipped makes a link of a file whose content begins with "->".
func zipped(t *testing.T, content files) string {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(content)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		text, isLink := strings.CutPrefix(content[name], "->")
		if isLink {
			header.SetMode(os.ModeSymlink | 0o777)
		}
		f, err := w.CreateHeader(header)
		must(t, err)
		_, err = f.Write([]byte(text))
		must(t, err)
	}
	must(t, w.Close())
	return archive.String()
}

// download saves files as a zip or a folder, as the name says, and opens it.
func download(t *testing.T, name string, content files) *Download {
	t.Helper()
	source := saved(t, name, content)
	d, err := Open(source, Options{Results: filepath.Join(source, "results"), Encoding: charmap.Windows1254})
	must(t, err)
	t.Cleanup(d.Close)
	return d
}

func saved(t *testing.T, name string, content files) string {
	t.Helper()
	source := filepath.Join(t.TempDir(), name)
	if extension(name) == ".zip" {
		content = files{"": zipped(t, content)}
	}
	for file, text := range content {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(source, file)), 0o755))
		must(t, os.WriteFile(filepath.Join(source, file), []byte(text), 0o644))
	}
	return source
}

func describe(d *Download) (lines []string) {
	for _, s := range d.Submissions {
		line := fmt.Sprintf("%s|%s|%s|", s.Name, s.Platform, s.ID)
		if contents, err := s.Unpack(); err != nil {
			line += err.Error()
		} else {
			line += strings.Join(contents.Names(), " ")
		}
		if s.Late {
			line += "|late"
		}
		if d.Single {
			line += "|single"
		}
		lines = append(lines, line)
	}
	for _, name := range d.Unused {
		lines = append(lines, "unused "+name)
	}
	return lines
}

func TestLayouts(t *testing.T) {
	inner := zipped(t, files{"top/bot.py": "x", "__MACOSX/top/._bot.py": "junk"})
	moodle := files{
		"Ada Quill_123_assignsubmission_file/bot.py":                 "x",
		"Ada Quill_123_assignsubmission_onlinetext_/onlinetext.html": "x",
		"Ada Quill_124_assignsubmission_file_/a.zip":                 inner,
		"Ays\u0327e_9_assignsubmission_file_bot.py":                  "x",
		"__MACOSX/x": "junk",
	}
	moodleWant := []string{
		"Ada Quill|moodle|123|bot.py onlinetext.html", "Ada Quill|moodle|124|a.zip a.zip-files/top/bot.py", "Ayşe|moodle|9|bot.py",
	}
	for _, test := range []struct {
		name    string
		content files
		want    []string
	}{
		{"moodle.zip", moodle, moodleWant},
		{"moodle", moodle, moodleWant},
		{"wrapped.zip", files{"top/download.zip": zipped(t, moodle)}, moodleWant},
		{"canvas.zip", files{
			"quillada_340934_208490_Bot-1.java": "x", "quillada_340934_208491_my_1_2_notes.txt": "x",
			"quillada_LATE_7001_208_bot.py": "x", "roe_55_text.html": "x", "results_2026_03_01.csv": "x",
		}, []string{"quillada|canvas|340934|Bot.java my_1_2_notes.txt", "quillada|canvas|7001|bot.py|late", "roe|canvas|55|text.html", "unused results_2026_03_01.csv"}},
		{"hw-1-submissions", files{"hw-1-ada-q/bot.py": "x", "hw-1-ada-q/.git/HEAD": "x", "hw-1-bo/README.md": "x"},
			[]string{"ada-q|github||bot.py", "bo|github||README.md"}},
		{"hw", files{"hw-cs-ada/.git/HEAD": "x", "hw-cs-bo/a.py": "x"}, []string{"cs-ada|github||", "cs-bo|github||a.py"}},
		{"repositories", files{"hw-cs-ada/.git/HEAD": "x", "hw-cs-bo/a.py": "x"}, []string{"hw-cs-ada|github||", "hw-cs-bo|github||a.py"}},
		{"by hand", files{"team-1/bot.py": "x", "team-1.zip": inner, "team-2.py": "x", "team-3.pdf": "x", "list.csv": "x", "results/index.html": "x"},
			[]string{"team-1|||bot.py", "team-1|||team-1.zip team-1.zip-files/top/bot.py", "team-2|||team-2.py", "team-3|||team-3.pdf", "unused list.csv"}},
		{"graded before", files{"ada/bot.py": "x", "bo/bot.py": "x", "old/state/version.json": "x", "old/state/bots/1/bot.py": "x"},
			[]string{"ada|||bot.py", "bo|||bot.py"}},
		{"loose", files{"ada.py": "x", "bo.py": "x", "cy.py": "x"}, []string{"ada|||ada.py", "bo|||bo.py", "cy|||cy.py"}},
		{"loose.zip", files{"hw/ada.py": "x", "hw/bo.py": "x"}, []string{"ada|||ada.py", "bo|||bo.py"}},
		{"first of a ladder", files{"ada.py": "x"}, []string{"ada|||ada.py"}},
		{"no extension", files{"ada": inner, "bo/bot.py": "x"}, []string{"ada|||ada ada-files/top/bot.py", "bo|||bot.py"}},
		{"anonymous.zip", files{"anon_aB3dE_9001_bot.py": "x", "LATE_anon_12345_9002_bot.py": "x", "anon_ab3de_9003_bot.py": "x"},
			[]string{"anon 12345|canvas||bot.py|late", "anon aB3dE|canvas||bot.py", "anon ab3de|canvas||bot.py"}},
		{"teams.zip", files{"Team A_501_assignsubmission_file/bot.py": "x", "Default group_assignsubmission_file/bot.py": "x"},
			[]string{"Default group|moodle||bot.py", "Team A|moodle|501|bot.py"}},
		{"renamed.zip", files{
			"ada_11_901_bot-0a1b2c3d-0a1b-4c2d-8e3f-0123456789ab.py": "x", "cy_13_908_book-6.txt": "x", "ada_11_902_book-6.txt": "x", "ada_11_903_book-8.txt": "y",
			"bo_12_904_run-7.sh": "x", "bo_12_905_net-1.bin": "x", "bo_12_906_net-2.bin": "y",
		}, []string{"ada|canvas|11|book-6.txt book-8.txt bot.py", "bo|canvas|12|net-1.bin net-2.bin run.sh", "cy|canvas|13|book-6.txt book.txt"}},
		{"own numbers.zip", files{"ada_11_901_run-1.sh": "python3 depth-4.py", "ada_11_902_depth-4.py": "x"},
			[]string{"ada|canvas|11|depth-4.py run.sh"}},
		{"with a late file", files{"a/agent.py": "ugiok", "b/Player.java": "ugiok", "c/a.pdf": "x", "dee.py": "ugiok"},
			[]string{"a|||agent.py", "b|||Player.java", "c|||a.pdf", "dee|||dee.py"}},
		{"own with tests", files{"bot.py": "x", "tests/a.py": "x", "old/bot.py": "x", "data.zip": zipped(t, files{"a.txt": "x"})},
			[]string{"own with tests|||bot.py data.zip data.zip-files/a.txt old/bot.py tests/a.py|single"}},
		{"class of one project", files{"ada/agent.py": "ugiok", "ada/board.py": "x"}, []string{"ada|||agent.py board.py"}},
		{"own with data", files{"bot.py": "x", "net_64_32_a.bin": "x"}, []string{"own with data|||bot.py net_64_32_a.bin|single"}},
		{"turkish.zip", files{"Ay\xfee/bot.py": "x", "Bo/bot.py": "x", "marks_12_25_final.csv": "x"}, []string{"Ayşe|||bot.py", "Bo|||bot.py", "unused marks_12_25_final.csv"}},
		{"class of one", files{"ada/bot.py": "x"}, []string{"ada|||bot.py"}},
		{"windows.zip", files{`a\bot.py`: "x", `b\bot.py`: "x", `b\empty\`: ""}, []string{"a|||bot.py", "b|||bot.py"}},
		{"own.zip", files{"project/src/Bot.java": "x", "project/docs/report.pdf": "x"}, []string{"own|||project/docs/report.pdf project/src/Bot.java|single"}},
		{"stray.zip", files{"a/bot.py": "x", "b/../a/bot.py": "y", "../evil.py": "x", "/evil.zip": "x"}, []string{
			"a|||bot.py", `b|||the archive has a file named "../a/bot.py", which leads outside its folder`, "unused ../evil.py", "unused /evil.zip",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, describe(download(t, test.name, test.content))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestCanvasKeepsTheLastUpload(t *testing.T) {
	d := download(t, "canvas.zip", files{"ada_10_999_bot.py": "first", "ada_10_1000_bot.py": "second"})
	contents, err := d.Submissions[0].Unpack()
	must(t, err)
	if got := string(contents.files["bot.py"].data); got != "second" || len(contents.Notes) != 1 {
		t.Errorf("bot.py is %q, with the notes %q", got, contents.Notes)
	}
}

func TestPatternsGatherLooseFiles(t *testing.T) {
	source := saved(t, "blackboard.zip", files{
		"HW (1)_ada_attempt_03-01_bot.py": "x", "HW (1)_ada_attempt_03-01_my_book.txt": "x", "HW (1)_ada_attempt_03-01.txt": "x",
		"HW (1)_bo_Bot.java": "x", "HW (1)_bo_q_bot.py": "x",
	})
	d, err := Open(source, Options{Patterns: []string{"hw (1)_ada_attempt_*_*", "hw (1)_bo_*", "hw (1)_bo_q_*"}})
	must(t, err)
	defer d.Close()
	want := []string{
		"HW (1)_bo_q_bot|||HW (1)_bo_q_bot.py", "hw (1)_ada_attempt_*_*|||bot.py my_book.txt", "hw (1)_bo_*|||Bot.java",
		"unused HW (1)_ada_attempt_03-01.txt",
	}
	if diff := cmp.Diff(want, describe(d)); diff != "" {
		t.Error(diff)
	}
}

func TestTwoReadingsNeedAChoice(t *testing.T) {
	for _, content := range []files{
		{"bot.py": "x", "ada/bot.py": "x", "bo/agent.py": "ugiok"},
		{"run.sh": "x", "ada.py": "ugiok", "bo.zip": zipped(t, files{"Main.java": "x"})},
		{"top/ada/bot.py": "x", "top/v2/bot.py": "x"},
	} {
		source := saved(t, "hw", content)
		if _, err := Open(source, Options{}); err == nil || !strings.Contains(err.Error(), "add --one") {
			t.Errorf("%v: got %v", content, err)
		}
		one, err := Open(source, Options{One: true})
		if err != nil || !one.Single || len(one.Submissions) != 1 {
			t.Errorf("%v as one: got %v, %v", content, one, err)
		}
		class, err := Open(source, Options{OnRoster: func(s *Submission) bool { return s.Name == "ada" }})
		if err != nil || class.Single || len(class.Submissions) != 2 {
			t.Errorf("%v with a roster: got %v, %v", content, class, err)
		}
	}
}

func TestWhatIsNoDownload(t *testing.T) {
	folder := t.TempDir()
	if _, err := Open(folder, Options{}); err == nil || !strings.Contains(err.Error(), "holds no submission") {
		t.Errorf("an empty folder: %v", err)
	}
	torn := filepath.Join(folder, "torn.zip")
	must(t, os.WriteFile(torn, []byte(zipped(t, files{"a/bot.py": "x"})[:40]), 0o644))
	if _, err := Open(torn, Options{}); err == nil || !strings.Contains(err.Error(), "whole zip") {
		t.Errorf("half a zip: %v", err)
	}
}
