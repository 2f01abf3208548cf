package submission

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return string(data)
}

func tarred(t *testing.T, content files) string {
	t.Helper()
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for name, text := range content {
		must(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(text)), Mode: 0o755}))
		_, err := w.Write([]byte(text))
		must(t, err)
	}
	must(t, w.Close())
	return archive.String()
}

func TestArchivesAreToldByContent(t *testing.T) {
	want := strings.Repeat("print(\"ugiok\")\n", 200)
	for _, kind := range []string{"bot.7z", "bot.rar", "bot.tar.xz", "bot.tar.bz2", "deflate64.zip", "bzip2.zip", "lzma.zip"} {
		for _, name := range []string{kind, "wrong.zip", "bare"} {
			contents, err := unpack(t, files{name: fixture(t, kind)})
			if err != nil || string(contents.files[name+"-files/top/bot.py"].data) != want {
				t.Errorf("%s as %s: got %v, %v", kind, name, contents, err)
			}
		}
		d, err := Open(filepath.Join("testdata", kind), Options{})
		must(t, err)
		if got := describe(d); len(got) != 1 || !strings.HasSuffix(got[0], "|top/bot.py|single") {
			t.Errorf("%s as the download: got %q", kind, got)
		}
		d.Close()
	}
}

func TestWhatIsNotUnpacked(t *testing.T) {
	inner := zipped(t, files{"a.py": "x"})
	for name, test := range map[string]struct{ data, note string }{
		"library.jar": {inner, ""}, "report.docx": {inner, ""}, "book.gz": {"\x1f\x8b\x08", ""},
		"torn.zip": {inner[:40], "damaged"}, "text.rar": {"x", "no archive"}, "a.7z": {fixture(t, "locked.7z"), "password"},
	} {
		contents, err := unpack(t, files{name: test.data})
		must(t, err)
		notes := strings.Join(contents.Notes, " ")
		if len(contents.files) != 1 || !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
			t.Errorf("%s: got %q, with the notes %q", name, contents.Names(), notes)
		}
	}
}

func TestADamagedArchiveIsTheStudentsDoing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, kind := range []string{"bot.7z", "bot.rar", "bot.tar.xz", "deflate64.zip"} {
		whole := fixture(t, kind)
		for at := 0; at < min(len(whole), 200); at += 3 {
			damaged := []byte(whole)
			damaged[at] ^= 0x55
			_, err := (&Contents{files: map[string]file{}}).addArchive(kind, damaged, 1)
			if err != nil && !errors.As(err, new(*Refusal)) {
				t.Errorf("%s at %d: %v", kind, at, err)
			}
		}
	}
}

func TestAFileThatTheMachineCannotReadIsNoRefusal(t *testing.T) {
	source := saved(t, "class", files{"ada/bot.py": "x"})
	d, err := Open(source, Options{})
	must(t, err)
	must(t, os.Remove(filepath.Join(source, "ada", "bot.py")))
	if _, err := d.Submissions[0].Unpack(); err == nil || errors.As(err, new(*Refusal)) {
		t.Errorf("got %v", err)
	}
}

func TestAVirtualEnvironmentIsLeftOut(t *testing.T) {
	for home, want := range map[string][]string{"env/": {"bot.py", "lib/own.py"}, "": {"bot.py", "lib/own.py", "pyvenv.cfg"}} {
		content := files{"bot.py": "x", "lib/own.py": "x", home + "pyvenv.cfg": "x"}
		for i := range MaxFiles {
			content[fmt.Sprintf("%slib/python3.12/site-packages/%d.py", home, i)] = ""
		}
		for folder, content := range map[string]files{"": content, "a.tar-files/": {"a.tar": tarred(t, content)}} {
			contents, err := unpack(t, content)
			must(t, err)
			got := strings.ReplaceAll(strings.TrimPrefix(strings.Join(contents.Names(), " "), "a.tar "), folder, "")
			if diff := cmp.Diff(want, strings.Fields(got)); diff != "" {
				t.Errorf("%q in %q: %s", home, folder, diff)
			}
		}
	}
}

func TestDOSNamesAreSpeltAsTheProgramSpellsThem(t *testing.T) {
	for written, want := range map[string]string{
		"yard\x8dmc\x8d": "yardımcı", "\xa4\xae\xe1\xaa\xa0": "доска", "gr\x94\xe1e": "größe",
	} {
		contents, err := unpack(t, files{"ö.zip": zipped(t, files{"bot.py": "import " + want, written + ".py": "x"})})
		must(t, err)
		if _, ok := contents.files["ö.zip-files/"+want+".py"]; !ok {
			t.Errorf("got %q, want %s", contents.Names(), want)
		}
	}
}
