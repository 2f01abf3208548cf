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
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var rosterForms = map[string]string{
	"plain":                "name,command,folder\nAyşe Işık,python3 bot.py,a b\nИван,hard,\n",
	"Excel":                "\uFEFFName;Command;Folder\r\nAyşe Işık;python3 bot.py;a b\r\nИван;hard;\r\n;;\r\n",
	"title":                "sep=;\nAI 101, autumn;;\n\n NAME ; COMMAND ; FOLDER \n Ayşe Işık ; python3 bot.py ; a b \nИван;hard",
	"tabs":                 "Folder\tID\tCommand\tStudent name\na b\t1\tpython3\u00a0bot.py\tAyşe  Işık\n\t2\thard\tИван\n",
	"quoted":               "\"name\",\"command\",\"folder\"\r\"Ayşe\nIşık\",\"python3 bot.py\",\"a b\\\"\r\"Иван\",\"hard\",\"\"\r",
	"Turkish":              "İSİM;KOMUT;KLASÖR\nAys\u0327e Işık;python3 bot.py;a b\nИван;hard\n",
	"Russian":              "ФИО,Команда,Папка\nAyşe Işık,python3 bot.py,a b\nИван,hard\n",
	"joined":               "name,command,folder\nAyşe Işık,python3 bot.py,a b\n# late\nname,command,folder\nИван,hard\n",
	"quotes in a comment":  "name,command,folder\n\n# late, \"excused\" by the dean\nAyşe Işık,python3 bot.py,a b\nИван,hard\n",
	"coloured":             "name,command,folder\n\x1b[32mAyşe Işık\x1b[0m,python3 bot.py,a b\nИ\u00adван,hard\n",
	"untitled column":      "name,command,folder,\nAyşe Işık,python3 bot.py,a b,late\nИван,hard,,\n",
	"fenced":               "```csv\nname,command,folder\nAyşe Işık,python3 bot.py,a b\nИван,hard\n```\n",
	"surnames":             "First name,Last name,ID,Run command,Folder (optional)\nAyşe,Işık,7,python3 bot.py,a b\nИван,,8,hard,\n",
	"surname twice":        "Adı Soyadı;Soyadı;Komut;Path\nAyşe Işık;Işık;python3 bot.py;a b\nИван;Иван;hard\n",
	"surname alone":        "Фамилия;Команда;Папка\nAyşe Işık;python3 bot.py;a b\nИван;hard\n",
	"numbered":             "No;Ad;Soyad;Komut;Klasör\n1;Ayşe;Işık;python3 bot.py;a b\n2;Иван;;hard;\n3;;;;\n4.;;;;\n",
	"other words":          "Name of student,Start command,Folder name\nAyşe Işık,python3 bot.py,a b\nИван,hard,\n",
	"a team too":           "First name,Last name,Team name,Command,Folder\nAyşe,Işık,Otters,python3 bot.py,a b\nИван,,Otters,hard\n",
	"a Russian team":       "Имя,Команда,Команда запуска,Папка\nAyşe Işık,Выдры,python3 bot.py,a b\nИван,Выдры,hard\n",
	"whose names":          "Öğrenci Adı;Öğrenci Soyadı;Komut;Klasör\nAyşe;Işık;python3 bot.py;a b\nИван;;hard\n",
	"Google Classroom":     "Last Name,First Name,Email Address,Lab,Command,Folder\nDate,,,1 May\nPoints,,,100,hard\nIşık,Ayşe,a@b,,python3 bot.py,a b\n,Иван,i@b,,hard\n",
	"Markdown":             "| name | command | folder |\n|---|---|---|\n| Ayşe Işık | python3 bot.py | a b |\n| Иван | hard | |\n",
	"bad bytes in remarks": "name,command,folder,note\n# \xfe\nAyşe Işık,python3 bot.py,a b,\xfe\nИван,hard\n",
	"Canvas": "Student,ID,Section,Shortest path (47),Current Score,Command,Folder\n,,,Manual Posting,,,\n    Points Possible,,,10,(read only),hard,\n" +
		"Ayşe Işık,1,A,9,90,python3 bot.py,a b\nИван,2,A,,,hard,\n\"Student, Test\",3,A,,,,\n",
	"GitHub Classroom":  "identifier,github_username,github_id,name,command,folder\nai,ayse,1,Ayşe Işık,python3 bot.py,a b\nИван,ivan,2,,hard,\n",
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
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Entry{}, "Line", "ID")); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", form, err, diff)
		}
	}
}

func TestAGivenNameMayBeTheSurnameToo(t *testing.T) {
	got, err := Read(saved(t, "# one\n\nFirst name,Last name,Command\n# two\nAli,Ali,easy\n"), Options{})
	if err != nil || got[0].Name != "Ali Ali" || got[0].Line != 5 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRosterNames(t *testing.T) {
	for name, page := range map[string]encoding.Encoding{

		"Ayşe Петрова":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"=1+1 <b> 👨\u200d🎨": unicode.UTF8, "#1 O’Neil": unicode.UTF8, "Points": unicode.UTF8,
	} {
		text, _ := page.NewEncoder().String("name;command\r\n" + name + ";hard\r\n")
		if got, err := Read(saved(t, text), Options{}); err != nil || got[0].Name != name {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestBadRosters(t *testing.T) {
	const header = "name,command\n"
	for text, want := range map[string]string{
		"":                      "no row has the headings",
		"Ayşe;best\nCan;easy\n": "begin with the row name,command,folder",
		header + "Can,hard\nCommand,Name\nhard,Ali":        "line 3: these headings differ from those on line 1",
		header + "Can,hard\x1a":                            "line 2: it holds Ctrl-Z",
		header + strings.Repeat("Can,hard\n", maxRows):     "at most 100000 rows",
		"who,what\nCan,hard":                               "no row has the headings",
		header:                                             "no players",
		header + "Can,hard\n\nCan,easy":                    `line 4: the name "Can" is also on line 2`,
		header + "Can,hard\n7":                             "line 3: 7 needs a command",
		header + ",hard":                                   "line 2: a name needs",
		header + "Işık, Can,hard":                          "line 2: it has 3 cells under 2 headings",
		header + "Can,\"hard\nAyşe,easy":                   "line 2: a cell's opening quote",
		header + "Novotn\xfd,hard":                         "line 2: \"Novotn\uFFFD\" cannot be decoded",
		"ad;komut;klas\xf6r\nCan;hard;can":                 "line 1: \"klas\uFFFDr\" cannot be decoded",
		"\xc8\xec\xff;\xca\xee\xec\nCan;./bot":             "--encoding",
		header + "Ays\u0327e,hard\nAyşe,easy":              "is also on line 2",
		"Ali,best\n" + header + "Can,easy":                 "line 1: this player stands above the headings",
		"name,command,Old folder,New folder\nCan,hard,a,b": `"Old folder" and "New folder" could both be meant`,
		header + strings.Repeat("Can\n", 99):               "99 rows are bad",
	} {
		_, err := parse(strings.NewReader(text), "c.csv", Options{Runnable: func(e Entry) bool { return e.Command == "best" }})
		checkError(t, text, err, want)
	}
}

func TestARosterInACodePage(t *testing.T) {
	if got, err := Read(saved(t, "name,command\nNovotn\xfd,hard"), Options{Encoding: charmap.Windows1250}); err != nil || got[0].Name != "Novotný" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWhatIsNotUsedIsNamed(t *testing.T) {
	const sheet = "AI 101,autumn\nname,command,Where,ID,Empty,\nAda,./bot,ada,1,,\nAda,./bot,ada2,2,,late\nCan,hard\n"
	var notices []string
	_, err := parse(strings.NewReader(sheet), "c.csv", Options{Notice: func(text string) { notices = append(notices, text) }})
	want := []string{
		`c.csv: these columns are not used: "Where", "ID", column 6 (it has no heading)`,
		"c.csv: these rows are not players: line 1 (above the headings)",
		`c.csv: students with one name are told apart as: "Ada (1)", "Ada (2)"`,
		"c.csv: these rows run the same command in the same folder: Ada (2) (line 4) as Ada (1) (line 3)",
	}
	if diff := cmp.Diff(want, notices); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestAFolderIsFoundInEitherUnicodeForm(t *testing.T) {
	home := t.TempDir()
	if err := os.MkdirAll(filepath.Join(home, "o\u0308dev", "Ayşe", "bot"), 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(Locate(home, "ödev/Ays\u0327e/bot")); err != nil {
		t.Error(err)
	}
	if got, want := Locate(home, "ödev/Çağrı"), filepath.Join(home, "ödev", "Çağrı"); got != want {
		t.Errorf("a missing folder became %q", got)
	}
}

func TestGradebooks(t *testing.T) {
	for text, want := range map[string]Gradebook{
		"Student,ID,Lab (7)\n    Points Possible,,10\n\"Quill, Ada\",007,\n\"Quill, Ada\",8\n": {
			Headings: []string{"Student", "ID", "Lab (7)"}, PointsPossible: true, NameColumns: []int{0}, IDColumns: []int{1},
			Students: []Student{{3, "Quill, Ada", []string{"Quill, Ada", "007", ""}}, {4, "Quill, Ada", []string{"Quill, Ada", "8", ""}}},
		},
		"Students\nFirst name;Last name;ID number\nAys\u0327e;Işık;1\n": {
			Headings: []string{"First name", "Last name", "ID number"}, NameColumns: []int{0, 1}, IDColumns: []int{2},
			Students: []Student{{3, "Ayşe Işık", []string{"Ays\u0327e", "Işık", "1"}}},
		},
		"Kurs 7\nTeilnehmer;Rolle\nQuill, Ada;Student\n": {
			Headings: []string{"Teilnehmer", "Rolle"}, Students: []Student{{3, "", []string{"Quill, Ada", "Student"}}},
		},
		"identifier,github_username,github_id,name\nq1,ada,5,\n": {
			Headings: []string{"identifier", "github_username", "github_id", "name"}, NameColumns: []int{3},
			IDColumns: []int{0, 1}, LoginColumns: []int{0, 1},
			Students: []Student{{2, "", []string{"q1", "ada", "5", ""}}},
		},
	} {
		want.GroupColumn, want.SubmissionColumn = -1, -1
		got, err := ReadGradebook(saved(t, text), nil)
		if diff := cmp.Diff(&want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func FuzzRoster(f *testing.F) {
	for _, text := range rosterForms {
		f.Add(text)
	}
	f.Add("name;command;settings\nCan;best,name=Cem;Level=3,tc=1+1\nAli;hard")
	f.Fuzz(func(t *testing.T, text string) {
		players, err := parse(strings.NewReader(text), "class.csv", Options{})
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
