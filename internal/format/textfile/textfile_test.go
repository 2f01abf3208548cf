package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/foothold/internal/lines"
)

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	const both = "ad;komut\nAyşe Yılmaz;python3 bot.py\nПётр Щукин;./bot\n"
	unmarked := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	for name, c := range map[string]struct {
		saved, given Encoding
		text         string
	}{
		"UTF-8":                    {unicode.UTF8, nil, both},
		"UTF-8 with a mark":        {unicode.UTF8BOM, nil, both},
		"a mark outranks the flag": {unicode.UTF8BOM, charmap.Windows1251, both},
		"UTF-16LE":                 {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil, both},
		"UTF-16BE":                 {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil, both},
		"UTF-16LE with no mark":    {unmarked, unmarked, both},
		"Windows-1250":             {charmap.Windows1250, charmap.Windows1250, "Novotný\n"},
		"Windows-1251":             {charmap.Windows1251, charmap.Windows1251, "яблоко\n"},
		"Windows-1252":             {charmap.Windows1252, charmap.Windows1252, "Søren\n"},
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			saved, err := c.saved.NewEncoder().String(strings.ReplaceAll(c.text, "\n", ending))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := ReadAll(iotest.OneByteReader(strings.NewReader(saved)), c.given); err != nil || got != c.text {
				t.Errorf("%s with %q: got %q, %v", name, ending, got, err)
			}
		}
	}
}

func TestACodePageIsNeverGuessed(t *testing.T) {
	for _, saved := range []string{"Novotn\xfd", "S\xf8ren", "\uFEFFAy\xfee"} {
		text, _ := ReadAll(strings.NewReader(saved), nil)
		if err := Check(text); err == nil || !strings.Contains(err.Error(), `"CSV UTF-8"`) || !strings.Contains(err.Error(), "--encoding windows-1254") {
			t.Errorf("%q was read as %q, with %v", saved, text, err)
		}
	}
}

func TestUntidyEndsAreDropped(t *testing.T) {
	for saved, want := range map[string]string{
		"":                        "",
		"no newline":              "no newline\n",
		"a\r\n\r\nb\n\rc":         "a\n\nb\n\nc\n",
		"\uFEFFa\n\uFEFFjoined\n": "a\njoined\n",
	} {
		if got, err := ReadAll(strings.NewReader(saved), nil); err != nil || got != want {
			t.Errorf("%q: got %q, %v, want %q", saved, got, err, want)
		}
	}
}

func TestWhatCannotBeReadIsRefusedWithTheCure(t *testing.T) {
	for saved, want := range map[string]string{
		"PK\x03\x04\x14\x00":                "a workbook",
		"\x1f\x8b\x08\x00":                  "gzip",
		"one\nfrom DOS\x1a":                 "line 2: it holds Ctrl-Z",
		"padded\x00\x00\n":                  "NUL bytes",
		"{\\rtf1\\ansi":                     "rich text",
		"n\x00a\x00m\x00e\x00":              "--encoding utf-16le",
		"one\ntwo, with a \x00\x00 in it\n": "line 2: it holds NUL bytes",
		strings.Repeat("x", lines.Max+1):    "line 1: it is longer than the limit of 1 MiB",
	} {
		if got, err := ReadAll(strings.NewReader(saved), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %.30q, %v, want an error with %q", saved, got, err, want)
		}
	}
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	r := NewReader(strings.NewReader("first\n" + strings.Repeat("x", 3*lines.Max) + "\nthird\n"))
	var got []string
	for line, err := r.Line(); !errors.Is(err, io.EOF); line, err = r.Line() {
		if bad, ok := errors.AsType[*LineError](err); ok && bad.Line == 2 {
			line = []byte("refused")
		}
		got = append(got, string(line))
	}
	if diff := cmp.Diff([]string{"first", "refused", "third"}, got); diff != "" {
		t.Error(diff)
	}
}

// unanswered is a person who types nothing more until there is a reply.
type unanswered struct{ t *testing.T }

func (u unanswered) Read([]byte) (int, error) {
	u.t.Error("it waited for more than a line")
	return 0, io.EOF
}

func TestAShortFirstLineIsNotKeptWaiting(t *testing.T) {
	for _, typed := range []string{"d\n", "d\r"} {
		if line, err := NewReader(io.MultiReader(strings.NewReader(typed), unanswered{t})).Line(); string(line) != "d" || err != nil {
			t.Errorf("got %q, %v", line, err)
		}
	}
}

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	failure := errors.New("the disk is gone")
	if _, err := ReadAll(io.MultiReader(strings.NewReader(strings.Repeat("line\n", 500)), iotest.ErrReader(failure)), nil); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestAFileHasALimit(t *testing.T) {
	text := strings.Repeat(strings.Repeat("x", 1023)+"\n", MaxFile>>10)
	if _, err := ReadAll(strings.NewReader(text+"x"), nil); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestParseNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "class.xlsx")
	if err := os.WriteFile(path, []byte("PK\x03\x04"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{path, path + ".missing", filepath.Dir(path)} {
		_, err := Parse(path, func(r io.Reader) (string, error) { return ReadAll(r, nil) })
		if err == nil || strings.Count(err.Error(), path) != 1 {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestPrintableLeavesNothingThatATerminalObeys(t *testing.T) {
	if got, want := Printable("Ayşe\t\x1b[2J\r\u202eЮля"), "Ayşe \uFFFD[2J\uFFFD\uFFFDЮля"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneLineIsWhatAPersonSaw(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;32mAyşe\x1b[0m Işık\x1b[K": "Ayşe Işık",
		"\u200eMül\u00adler\u200b\uFEFF":   "Müller",
		"Ays\u200b\u0327e":                 "Ayşe",
		" a\tb\r\nc\a\u00a0d\x1b":          "a b c d",
		"a\u200cb\xff":                     "a\u200cb?",
	} {
		if got := OneLine(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzLines(f *testing.F) {
	for _, seed := range []string{"ad;komut\nAyşe", "\xff\xfea\x00\r\x00\n\x00", "Ay\xfee\r\n\xc8\xe2\xe0\xed"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		if text, err := ReadAll(strings.NewReader(saved), nil); err == nil && strings.ContainsAny(text, "\r\x00") {
			t.Errorf("%q was read as %q", saved, text)
		}
	})
}
