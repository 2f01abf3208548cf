package submission

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func unpack(t *testing.T, content files) (*Contents, error) {
	t.Helper()
	class := files{}
	for name, text := range content {
		class["Ada_1_assignsubmission_file/"+name] = text
	}
	return download(t, "class.zip", class).Submissions[0].Unpack()
}

func TestRefusals(t *testing.T) {
	many, deep := files{}, "x"
	for i := range MaxFiles {
		many[fmt.Sprint(i)] = ""
	}
	for range MaxNesting + 1 {
		deep = zipped(t, files{"a.zip": deep})
	}
	for want, archive := range map[string]string{
		"leads outside":         zipped(t, files{`..\..\evil`: "x"}),
		`"/etc/evil"`:           zipped(t, files{"/etc/evil": "x"}),
		`"C:/evil"`:             zipped(t, files{`C:\evil`: "x"}),
		"limit of 100 MiB":      zipped(t, files{"zeros": strings.Repeat("0", MaxBytes)}),
		"limit of 5000 files":   zipped(t, many),
		"limit of 3 deep":       deep,
		"both a file and a":     zipped(t, files{"a": "x", "a/b": "x"}),
		"two different files":   zipped(t, files{"\u00e9": "x", "e\u0301": "y"}),
		"too long, or cannot b": zipped(t, files{strings.Repeat("n", 300): "x"}),
	} {
		if _, err := unpack(t, files{"a.zip": archive}); !errors.As(err, new(*Refusal)) || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %s, got %v", want, err)
		}
	}
}

func TestLinksAreNeverMade(t *testing.T) {
	outside := t.TempDir()
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressor)
	must(t, w.WriteHeader(&tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: outside}))
	must(t, w.WriteHeader(&tar.Header{Name: "./run.sh", Size: 3}))
	_, err := w.Write([]byte("x\r\n"))
	must(t, err)
	must(t, w.Close())
	must(t, compressor.Close())
	contents, err := unpack(t, files{"link": "->" + outside, "link/evil": "x", "a.tgz": archive.String()})
	must(t, err)
	folder := t.TempDir()
	must(t, contents.Write(folder))
	if left, _ := os.ReadDir(outside); len(left) > 0 || len(contents.Notes) != 2 {
		t.Errorf("written outside: %v; notes: %q", left, contents.Notes)
	}
	if diff := cmp.Diff([]string{"a.tgz", "a.tgz-files/run.sh", "link/evil"}, contents.Names()); diff != "" {
		t.Error(diff)
	}
	if script, _ := os.ReadFile(filepath.Join(folder, "a.tgz-files", "run.sh")); string(script) != "x\n" {
		t.Errorf("the script is %q", script)
	}
}

func TestDigestFollowsTheFiles(t *testing.T) {
	digest := func(inner files) string {
		contents, err := unpack(t, files{"a.zip": zipped(t, inner)})
		must(t, err)
		return contents.Digest()
	}
	first := digest(files{"bot.py": "x"})
	if digest(files{"bot.py": "x", ".DS_Store": "junk"}) != first {
		t.Error("the same files, zipped again, have another digest")
	}
	if digest(files{"bot.py": "y"}) == first || digest(files{"main.py": "x"}) == first {
		t.Error("a change is not seen")
	}
}

func TestFindBot(t *testing.T) {
	const cMain, javaMain = "int main() {}", "class Bot { public static void main(String[] a) {} }"
	const cFlags = "-O2 -pthread -I. -Iinclude -I../include -o bot.built "
	const javac = "javac -encoding UTF-8 -Xprefer:source -sourcepath . -d bot.built "
	for _, test := range []struct {
		content files
		want    string
	}{
		{files{"top/-player.py": "x", "top/__init__.py": "", "report.pdf": "x"}, "top: python3 -I -m py_compile ./-player.py; python3 ./-player.py"},
		{files{"bot.js": "x", "plot.py": "x", "old/bot.js": "y", "node_modules/a/main.js": "x"}, ".: node --check ./bot.js; node ./bot.js"},
		{files{"bot.js": "x", "a.zip": zipped(t, files{"bot.js": "x"})}, ".: node --check ./bot.js; node ./bot.js"},
		{files{"a/run.sh": "\uFEFF#!/bin/sh\r\n", "a/build.sh": "make", "a/bot.py": "x", "main.c": cMain}, "a: bash build.sh; ./run.sh"},
		{files{"a.c": cMain, "lib/b.c": "// int main() {}", "test/t.h": "x"}, ".: gcc " + cFlags + "./a.c ./lib/b.c -lm; ./bot.built"},
		{files{"main.cpp": "#include \"b.cpp\"\n" + cMain, "b.cpp": "x", "c.cc": "x", "test.cpp": cMain, "old/main.cpp": cMain, "old/c.cc": "x"},
			".: g++ -std=gnu++2a " + cFlags + "./main.cpp ./c.cc -lm; ./bot.built"},
		{files{"src/a/b/Game.java": "package a.b; class Cell { String s = \"{\"; } " + javaMain, "src/a/b/Rules.java": "x", "src/a/b/T.java": "import org.junit.*;"},
			"src: " + javac + "./a/b/Game.java ./a/b/Rules.java; java -cp bot.built a.b.Bot"},
		{files{"a.go": "func main() {}", "b.go": "x", "b_test.go": "x"}, ".: go build -buildvcs=false -o bot.built ./a.go ./b.go; ./bot.built"},
		{files{"go.mod": "x", "cmd/main.go": "func main() {}"}, "cmd: go build -buildvcs=false -o bot.built .; ./bot.built"},
		{files{"a.py": "x", "b.py": "x"}, "it is not clear which file is the bot: it could be a.py or b.py."},
		{files{"bot.py": "x", "src/Bot.java": javaMain}, "it is not clear which file is the bot: it could be bot.py or src/Bot.java."},
		{files{"v1/bot.py": "x", "v2/bot.py": "y"}, "it is not clear which file is the bot: it could be v1/bot.py or v2/bot.py."},
		{files{"bot.py": "x", "a.zip": zipped(t, files{"bot.py": "y"})}, "it is not clear which file is the bot: it could be bot.py or a.zip-files/bot.py."},
		{files{"report.pdf": "x", "Rules.java": "class Rules {}"}, "no bot was found: the submission has Rules.java and report.pdf, but no program"},
	} {
		contents, err := unpack(t, test.content)
		must(t, err)
		r, err := contents.FindBot()
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s: %s; %s", r.Folder, strings.Join(r.Build, " "), strings.Join(r.Run, " "))
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
