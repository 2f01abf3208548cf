package roster

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var rosterForms = map[string]string{
	"plain":             "name,command,folder\nAyşe Işık,python3 bot.py,a b\nИван,hard,\n",
	"Excel":             "\uFEFFName;Command;Folder\r\nAyşe Işık;python3 bot.py;a b\r\nИван;hard;\r\n;;\r\n",
	"title":             "sep=;\nAI 101, autumn;;\n\n NAME ; COMMAND ; FOLDER \n Ayşe Işık ; python3 bot.py ; a b \nИван;hard",
	"tabs":              "Folder\tID\tCommand\tStudent name\na b\t1\tpython3\u00a0bot.py\tAyşe  Işık\n\t2\thard\tИван\n",
	"quoted":            "\"name\",\"command\",\"folder\"\r\"Ayşe\nIşık\",\"python3 bot.py\",\"a b\\\"\r\"Иван\",\"hard\",\"\"\r",
	"Turkish":           "İSİM;KOMUT;KLASÖR\nAys\u0327e Işık;python3 bot.py;a b\nИван;hard\n",
	"Russian":           "ФИО,Команда,Папка\nAyşe Işık,python3 bot.py,a b\nИван,hard\n",
	"joined":            "name,command,folder\nAyşe Işık,python3 bot.py,a b\n# late\nname,command,folder\nИван,hard\n",
	"untitled column":   "name,command,folder,\nAyşe Işık,python3 bot.py,a b,late\nИван,hard,,\n",
	"fenced":            "```csv\nname,command,folder\nAyşe Işık,python3 bot.py,a b\nИван,hard\n```\n",
	"surnames":          "First name,Last name,ID,Run command,Folder (optional)\nAyşe,Işık,7,python3 bot.py,a b\nИван,,8,hard,\n",
	"surname twice":     "Adı Soyadı;Soyadı;Komut;Path\nAyşe Işık;Işık;python3 bot.py;a b\nИван;Иван;hard\n",
	"surname alone":     "Фамилия;Команда;Папка\nAyşe Işık;python3 bot.py;a b\nИван;hard\n",
	"numbered":          "No;Ad;Soyad;Komut;Klasör\n1;Ayşe;Işık;python3 bot.py;a b\n2;Иван;;hard;\n3;;;;\n4.;;;;\n",
	"no final line end": "name|command|folder\nAyşe Işık|python3 bot.py|a b\nИван|hard",
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q: got the error %v, want one with %q", input, err, want)
	}
}

func TestRosterForms(t *testing.T) {
	for form, text := range rosterForms {
		path := saved(t, text)
		home := filepath.Dir(path)
		want := []Entry{
			{Name: "Ayşe Işık", Command: "python3 bot.py", Folder: filepath.Join(home, "a b")},
			{Name: "Иван", Command: "hard", Folder: home},
		}
		got, err := Read(path, Options{})
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Entry{}, "Line")); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", form, err, diff)
		}
	}
}

func TestRosterNames(t *testing.T) {
	for name, page := range map[string]encoding.Encoding{

		"Ayşe Петрова":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"=1+1 <b> 👨\u200d🎨": unicode.UTF8, "#1 O’Neil": unicode.UTF8,
	} {
		text, _ := page.NewEncoder().String("name;command\r\n" + name + ";hard\r\n")
		if got, err := Read(saved(t, text), Options{}); err != nil || got[0].Name != name {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestARosterWithNoHeadings(t *testing.T) {
	if got, err := parseRoster("Ayşe;hard\nCan;easy\n", "c.csv", Options{Runnable: func(e Entry) bool { return e.Command == "hard" }}); err != nil || len(got) != 2 || got[0].Name != "Ayşe" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadRosters(t *testing.T) {
	const header = "name,command\n"
	for text, want := range map[string]string{
		"":                                   "no row has the headings",
		"who,what\nCan,hard":                 "no row has the headings",
		header:                               "no players",
		header + "Can,hard\n\nCan,easy":      `line 4: the name "Can" is also on line 2`,
		header + "Can,hard\n7":               "line 3: 7 needs a command",
		header + ",hard":                     "line 2: a name needs",
		header + "Işık, Can,hard":            "line 2: it has 3 cells under 2 headings",
		header + "Can,\"hard\nAyşe,easy":     "line 2: a cell's opening quote",
		header + strings.Repeat("Can\n", 99): "99 rows are bad",
	} {
		_, err := parseRoster(text, "c.csv", Options{})
		checkError(t, text, err, want)
	}
}

func FuzzRoster(f *testing.F) {
	for _, text := range rosterForms {
		f.Add(text)
	}
	f.Add("name;command;settings\nCan;best,name=Cem;Level=3,tc=1+1\nAli;hard")
	f.Fuzz(func(t *testing.T, text string) {
		players, err := parseRoster(text, "class.csv", Options{})
		if err != nil {
			return
		}
		names := map[string]bool{"": true}
		for _, p := range players {
			if names[p.Name] || p.Command == "" || !utf8.ValidString(p.Name) || strings.ContainsAny(p.Name, "\n\x1b") {
				t.Fatalf("it took %+v", p)
			}
			names[p.Name] = true
		}
	})
}
