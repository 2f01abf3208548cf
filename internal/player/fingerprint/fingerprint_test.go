package fingerprint

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/player/command"
)

// find looks at a bot in a folder with the files. It shares the folder with the foreign paths, if there are any.
func find(t *testing.T, text string, files map[string]string, foreign ...string) *Bot {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	var paths []string
	for _, name := range foreign {
		paths = append(paths, filepath.Join(folder, name))
	}
	bot, err := Finder{}.Find(command.Line{Text: text, Folder: folder}, paths)
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

func TestWhichFilesAreABots(t *testing.T) {
	files := map[string]string{
		"bot.py": "", "helper.py": "", "lib/x.py": "", "lib/w.txt": "", "w.json": "", "rival.py": "", "Bot.class": "",
		"bot.exe": "MZ\x00", "old.exe": "", "out.log": "", "__pycache__/helper.pyc": "", ".git/HEAD": "",
	}
	for _, test := range []struct{ command, foreign, want string }{
		{"python3 bot.py", "", "Bot.class bot.exe bot.py helper.py lib/w.txt lib/x.py old.exe rival.py w.json"},
		{"python3 -u bot.py w.json out.log", "rival.py", "bot.py helper.py lib/x.py w.json"},
		{"python3 -m lib", "rival.py", "lib/w.txt lib/x.py"},
		{"python3 -m bot", "rival.py", "bot.py helper.py lib/x.py"},
		{"python3 lib/x.py", "rival.py", "lib/w.txt lib/x.py"},
		{"java Bot", "rival.py", "Bot.class"},
		{"./bot.exe", "rival.py", "bot.exe"},
	} {
		bot := find(t, test.command, files, strings.Fields(test.foreign)...)
		if diff := cmp.Diff(strings.Fields(test.want), slices.Sorted(maps.Keys(bot.Files))); diff != "" {
			t.Errorf("%s, beside %q:\n%s", test.command, test.foreign, diff)
		}
	}
}

func TestFilesAndArgumentsChangeAFingerprint(t *testing.T) {
	first := find(t, "python3 bot.py", map[string]string{"bot.py": "one"}).Fingerprint()
	got := []bool{
		find(t, "python3.14 bot.py", map[string]string{"bot.py": "one", "moves.log": ""}).Fingerprint() == first,
		find(t, "python3 bot.py", map[string]string{"bot.py": "one", "weights.txt": ""}).Fingerprint() == first,
		find(t, "python3 bot.py", map[string]string{"bot.py": "two"}).Fingerprint() == first,
		find(t, "python3 bot.py --deep", map[string]string{"bot.py": "one"}).Fingerprint() == first,
	}
	if diff := cmp.Diff([]bool{true, false, false, false}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFingerprintOfVersion1IsKnownWithoutItsList(t *testing.T) {
	const recorded = "908ee1c7bca4" // from a record of commit 48b52e2, which summed up bot.py and helper.py
	files := map[string]string{"bot.py": "import helper", "helper.py": "one", "plot.py": ""}
	unchanged := find(t, "python3 bot.py", files, ".").IsStill(recorded, Version1{})
	files["helper.py"] = "two"
	if changed := !find(t, "python3 bot.py", files, ".").IsStill(recorded, Version1{}); !unchanged || !changed {
		t.Errorf("known when unchanged: %v; unknown when changed: %v", unchanged, changed)
	}
}
