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
	if script, _ := os.ReadFile(filepath.Join(folder, "a.tgz-files", "run.sh")); string(script) != "x\r\n" {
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

func TestAnEmptyFolderIsKeptForTheBuild(t *testing.T) {
	unpack := func(content files) *Contents {
		contents, err := download(t, "own.zip", content).Submissions[0].Unpack()
		must(t, err)
		return contents
	}
	plain := unpack(files{"run.sh": "x", "src/a.c": "x"})
	if listed := unpack(files{"run.sh": "x", "src/": "", "src/a.c": "x", "run.sh/b/": ""}); listed.Digest() != plain.Digest() {
		t.Error("a folder that adds nothing changed the digest")
	}
	contents, folder := unpack(files{"run.sh": "x", "src/a.c": "x", "out/bin/": ""}), t.TempDir()
	must(t, contents.Write(folder))
	if _, err := os.Stat(filepath.Join(folder, "out", "bin")); err != nil || contents.Digest() == plain.Digest() {
		t.Errorf("the folder is not written, or not summed: %v", err)
	}
}
