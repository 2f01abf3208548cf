package fingerprint

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/player/process"
)

func find(t *testing.T, command string, own bool, files map[string]string) Files {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	found, err := new(Finder).Find(process.Spec{Command: command, Folder: folder}, own)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWhichFilesAreABots(t *testing.T) {
	python := map[string]string{
		"bot.py": "import helper\nfrom lib import x\nopen('w.json') # beats rival", "helper.py": "", "lib/x.py": "", "w.json": "",
		"rival.py": "", "out.log": "", "__pycache__/helper.pyc": "", ".git/HEAD": "",
	}
	for _, test := range []struct {
		command    string
		own        bool
		files      map[string]string
		code, data string
	}{
		{"python3 bot.py", true, python, "bot.py helper.py lib/x.py rival.py", "out.log w.json"},
		{"python3 -u bot.py --log out.log", false, python, "bot.py helper.py lib/x.py", "out.log w.json"},
		{"python3 -m lib", false, python, "lib/x.py", ""},
		{"sh run.sh", true, map[string]string{"run.sh": "", "Bot.java": "", "Bot.class": ""}, "Bot.java run.sh", "Bot.class"},
		{"java Bot", true, map[string]string{"Bot.class": "", "Board.class": ""}, "Board.class Bot.class", ""},
		{"java Bot", false, map[string]string{"Bot.class": "", "Bot$1.class": "", "Rival.class": ""}, "Bot$1.class Bot.class", ""},
		{"./bot.exe", false, map[string]string{"bot.exe": "", "bot.c": "", "old.exe": ""}, "bot.exe", ""},
	} {
		found := find(t, test.command, test.own, test.files)
		names := func(files map[string]string) string { return strings.Join(slices.Sorted(maps.Keys(files)), " ") }
		if diff := cmp.Diff([]string{test.code, test.data}, []string{names(found.Code), names(found.Data)}); diff != "" {
			t.Errorf("%s, in its own folder %v:\n%s", test.command, test.own, diff)
		}
	}
}

func TestOnlyCodeAndArgumentsChangeAFingerprint(t *testing.T) {
	first := find(t, "python3 bot.py", true, map[string]string{"bot.py": "one"})
	ran := find(t, "python3 bot.py", true, map[string]string{"bot.py": "one", "log.txt": "", "table.py": ""})
	got := []bool{
		ran.Fingerprint(ran.Written(first)) == first.Fingerprint(nil),
		ran.Fingerprint(nil) == first.Fingerprint(nil),
		find(t, "python3 bot.py", true, map[string]string{"bot.py": "two"}).Fingerprint(nil) == first.Fingerprint(nil),
		find(t, "python3 bot.py --deep", true, map[string]string{"bot.py": "one"}).Fingerprint(nil) == first.Fingerprint(nil),
	}
	if diff := cmp.Diff([]bool{true, false, false, false}, got); diff != "" {
		t.Error(diff)
	}
}
