package textfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	turkishClass = "ad;komut\nAyşe Yılmaz;python3 bot.py\nİsmail Çağrı Öztürk;./bot\nIşıl Ünlü;./bot\n"
	russianClass = "имя;команда\nДмитрий Иванов;python3 bot.py\nПётр Щукин;./bot\nЮлия Ким;./bot\n"
)

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	both := turkishClass + russianClass
	for name, c := range map[string]struct {
		encoding encoding.Encoding
		text     string
	}{
		"UTF-8":                 {unicode.UTF8, both},
		"UTF-8 with a mark":     {unicode.UTF8BOM, both},
		"UTF-16LE":              {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), both},
		"UTF-16BE":              {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), both},
		"UTF-16LE with no mark": {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), both},
		"UTF-16BE with no mark": {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), both},
		"UTF-32LE":              {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), both},
		"UTF-32BE":              {utf32.UTF32(utf32.BigEndian, utf32.UseBOM), both},
		"Windows-1254":          {charmap.Windows1254, turkishClass},
		"Windows-1251":          {charmap.Windows1251, russianClass},
		"DOS 866":               {charmap.CodePage866, russianClass},
		"Windows-1252":          {charmap.Windows1252, "José Müller – “François”\n"},
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			saved := encode(t, c.encoding, strings.ReplaceAll(c.text, "\n", ending))
			if got, err := ReadAll(iotest.OneByteReader(strings.NewReader(saved))); err != nil || got != c.text {
				t.Errorf("%s with %q: got %q, %v", name, ending, got, err)
			}
		}
	}
}

func TestUntidyEndsAreDropped(t *testing.T) {
	for saved, want := range map[string]string{
		"":                        "",
		"no newline":              "no newline\n",
		"a\r\n\r\nb\n\rc":         "a\n\nb\n\nc\n",
		"\uFEFFa\n\uFEFFjoined\n": "a\njoined\n",
		"from DOS\x1a":            "from DOS\n",
		"padded out\x00\x00\nb":   "padded out\nb\n",
	} {
		if got, err := ReadAll(strings.NewReader(saved)); err != nil || got != want {
			t.Errorf("%q: got %q, %v, want %q", saved, got, err, want)
		}
	}
}

func TestJoinedFilesMayEachHaveTheirOwnEncoding(t *testing.T) {
	saved := encode(t, charmap.Windows1254, turkishClass) + russianClass + encode(t, charmap.Windows1251, russianClass)
	if got, err := ReadAll(strings.NewReader(saved)); err != nil || got != turkishClass+russianClass+russianClass {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestADoubtfulLineIsReadAsTheLinesAroundIt(t *testing.T) {
	// The first line's one byte is a letter in both pages.
	for page, text := range map[*charmap.Charmap]string{charmap.Windows1254: "Ş\n" + turkishClass, charmap.Windows1251: "Ю\n" + russianClass} {
		if got, err := ReadAll(strings.NewReader(encode(t, page, text))); err != nil || got != text {
			t.Errorf("got %q, %v", got, err)
		}
	}
	if _, err := ReadAll(strings.NewReader("\xde\n")); err == nil || !strings.Contains(err.Error(), "it could be") {
		t.Errorf("alone, it gave %v", err)
	}
}

func TestWhatCannotBeReadIsRefusedWithTheCure(t *testing.T) {
	for saved, want := range map[string]string{
		"PK\x03\x04\x14\x00":                "a workbook",
		"\x1f\x8b\x08\x00":                  "gzip",
		"{\\rtf1\\ansi":                     "rich text",
		"one\ntwo, with a \x00\x00 in it\n": "line 2: it holds zero bytes",
		encode(t, charmap.KOI8R, "Дмитрий Иванов\n"):    "save the file as UTF-8",
		encode(t, charmap.Windows1250, "Łukasz Żółć\n"): "save the file as UTF-8",
		strings.Repeat("x", MaxLine+1):                  "line 1: it is longer than the limit of 1 MiB",
	} {
		if got, err := ReadAll(strings.NewReader(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %.30q, %v, want an error with %q", saved, got, err, want)
		}
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	lines := NewReader(strings.NewReader("first\n" + strings.Repeat("x", 3*MaxLine) + "\nthird\n"))
	var got []string
	for line, err := lines.Line(); !errors.Is(err, io.EOF); line, err = lines.Line() {
		if bad, ok := errors.AsType[*LineError](err); ok && bad.Line == 2 {
			line = []byte("refused")
		}
		got = append(got, string(line))
	}
	if diff := cmp.Diff([]string{"first", "refused", "third"}, got); diff != "" {
		t.Error(diff)
	}
	if held := cap(lines.line); held > 2*MaxLine {
		t.Errorf("the long line was held: %d bytes", held)
	}
}

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	failure := errors.New("the disk is gone")
	if _, err := ReadAll(io.MultiReader(strings.NewReader(strings.Repeat("line\n", 500)), iotest.ErrReader(failure))); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestReadFileNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "class.xlsx")
	if err := os.WriteFile(path, []byte("PK\x03\x04"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{path, path + ".missing", filepath.Dir(path)} {
		if _, err := ReadFile(path); err == nil || strings.Count(err.Error(), path) != 1 {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestPrintableLeavesNothingThatATerminalObeys(t *testing.T) {
	if got, want := Printable("Ayşe\t\x1b[2J\r\u202eЮля"), "Ayşe \uFFFD[2J\uFFFD\uFFFDЮля"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzReadAll(f *testing.F) {
	for _, seed := range []string{turkishClass, "\xff\xfea\x00\r\x00\n\x00", "Ay\xfee\r\n\xc8\xe2\xe0\xed"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		if text, err := ReadAll(bytes.NewReader(saved)); err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("%q was read as %q", saved, text)
		}
	})
}
