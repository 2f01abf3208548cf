package enrol

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type testingT interface {
	Helper()
	Fatal(args ...any)
}

// read zips a bot.py for each name that ends in a slash, and a file for any other.
func read(t testingT, folder, roster string, names []string) (*Class, error) {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		if strings.HasSuffix(name, "/") {
			name += "bot.py"
		}
		file, err := w.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = file.Write([]byte("ugiok"))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	source, options := filepath.Join(folder, "download.zip"), Options{Added: []string{"elo"}}
	if roster != "" {
		options.Roster = filepath.Join(folder, "roster.csv")
	}
	for path, data := range map[string][]byte{source: archive.Bytes(), filepath.Join(folder, "roster.csv"): []byte(roster)} {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	class, err := Read(source, options)
	if err == nil {
		class.Close()
	}
	return class, err
}

// describe gives each submission's rows, counted from 1, and then the rows that are absent or unsettled.
func describe(c *Class) string {
	var parts []string
	for _, e := range c.Entries {
		text := e.Key + ":"
		for _, m := range e.Members {
			text += fmt.Sprintf(" %d by %s", m.Row+1, m.By)
		}
		if e.Disputed {
			text += " disputed"
		}
		parts = append(parts, text)
	}
	for _, m := range c.Absent {
		parts = append(parts, fmt.Sprintf("%d absent", m.Row+1))
	}
	for _, m := range c.Unsettled {
		parts = append(parts, fmt.Sprintf("%d unsettled", m.Row+1))
	}
	return strings.Join(parts, "; ")
}

func moodle(names ...string) (folders []string) {
	for _, name := range names {
		folders = append(folders, name+"_assignsubmission_file/")
	}
	return folders
}

const canvasExport = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),submission\n    Points Possible,,,,,10,\n"

func TestWhoseWorkItIs(t *testing.T) {
	pair := moodle("Ada Quill_6", "Bob Roe_7")
	for name, test := range map[string]struct {
		roster string
		names  []string
		// want is a description or a part of the error, and notice a part of the notices.
		want, notice string
	}{
		"a peer reviewer": {
			"First name,Last name,Email address,Peer reviewer\nAda,Quill,a@x,Bob Roe\nBob,Roe,b@x,Ada Quill\n", pair,
			"Ada Quill 6: 1 by name; Bob Roe 7: 2 by name", "",
		},
		"a reviewer's name, ID and address": {
			"Name (reviewer),Reviewer name,ID 2,Student,Email,Email\nBob Roe,Bob Roe,2,Ada Quill,a@x,b@x\nAda Quill,Ada Quill,1,Bob Roe,b@x,a@x\n",
			[]string{"Ada Quill/", "2/", "b/"}, "2:; Ada Quill: 1 by name; b: 2 by Email", `fits the submission "2"`,
		},
		"a reviewer, and no names": {
			"Email,Peer reviewer\na@x,Bob Roe\nb@x,Ada Quill\n", pair, "Ada Quill 6:; Bob Roe 7:; 1 absent; 2 absent", "no row",
		},
		"someone else under any heading": {
			"Email address,Checked by\na@x,Bob Roe\nb@x,Ada Quill\n", pair, `"Checked by", which may be a partner's`, "",
		},
		"a name before a known heading": {
			"Nom complet,Email\nAda Quill,a@x\nBob Roe,b@x\n", pair, "Ada Quill 6: 1 by name; Bob Roe 7: 2 by name", "Nom complet",
		},
		"reports beside the work": {
			"name,submission\nAda Quill,ada\nbo,\ncy,\nDi,di.pdf\n",
			[]string{"ada.pdf", "ada.zip", "bo.docx", "bo.py", "cy/", "cy.pdf", "di.pdf", "di.py"},
			"ada: 1 by submission; bo: 2 by name; cy: 3 by name; di: 4 by submission", "",
		},
		"a course's number is no user of Canvas": {
			"name,submission\nAda,cs_101_7001_bot.py\nBo,cs_101_7002_bot.py\n", []string{"cs_101_7001_bot.py", "cs_101_7002_bot.py"},
			"cs_101_7001_bot: 1 by submission; cs_101_7002_bot: 2 by submission", "",
		},
		"several loose files each": {
			"name,submission\nAda,HW_ada_*\nBo,HW_bo_*\nCy,hw_bo_*\nDi,HW_di_*\n", []string{"HW_ada_bot.py", "HW_ada_rules.py", "HW_bo_a.c"},
			"hw_ada_*: 1 by submission; hw_bo_*: 2 by submission 3 by submission; 4 absent", `"HW_di_*", which is not`,
		},
		"Moodle's teams": {
			"Identifier,Full name,Group\nParticipant 500,Ada Quill,Team_A\nParticipant 501,Bo Roe,Team B\n" +
				"Participant 502,Cy Su,Team_A\nParticipant 503,Di Wu,Default group\n",
			moodle("Team A_501", "Default group"), "Default group: 4 by Group; Team A 501: 1 by Group 3 by Group; 2 absent", "",
		},
		"teams, and no column of them": {
			"Identifier,Full name\nParticipant 501,Bo Roe\n", moodle("Team A_501"), "Team A 501:; 1 absent", `column "submission"`,
		},
		"a worksheet with namesakes": {
			"Identifier,Full name,Group\nParticipant 6,Ada Quill,A\nParticipant 7,Ada Quill,A\nParticipant 8,Bo Roe,A\n",
			moodle("Ada Quill_7", "Bo Roe_9"), "Ada Quill 7: 2 by Identifier; Bo Roe 9:; 1 absent; 3 absent", "Bo Roe 9",
		},
		"anonymous marking": {
			"ID,Status\nTeilnehmer/in6,x\nTeilnehmer/in7,x\n", moodle("Teilnehmerin_7"), "Teilnehmerin 7: 2 by ID; 1 absent", "",
		},
		"a German worksheet": {
			"ID,Vollständiger Name,Gutachter\nTeilnehmer/in6,Ada Quill,Bob Roe\nTeilnehmer/in7,Bob Roe,Ada Quill\n", pair,
			"Ada Quill 6: 1 by ID; Bob Roe 7: 2 by ID", "",
		},
		"German teams": {
			"ID,Vollständiger Name,Gruppe\nTeilnehmer/in6,Ada Quill,Rot\nTeilnehmer/in7,Bob Roe,Rot\nTeilnehmer/in8,Cy Su,Blau\n",
			moodle("Rot_8"), "Rot 8: 1 by Gruppe 2 by Gruppe; 3 absent", `teams are read from the column "Gruppe"`,
		},
		"a German export": {
			"Kurs 7\nNachname;Ort;Vorname\nRoe;Ulm;Bob\nQuill;Ulm;Ada\n", pair, "Ada Quill 6: 2 by name; Bob Roe 7: 1 by name", `"Nachname" and "Vorname"`,
		},
		"Name is the surname": {
			"Name,Vorname,Gutachter\nQuill,Ada,Bob Roe\nRoe,Bob,Ada Quill\n", pair, "Ada Quill 6: 1 by name; Bob Roe 7: 2 by name", "Vorname",
		},
		"two readings": {"Vorname,Nachname,Gutachter\nAda,Quill,Bob Roe\nBob,Roe,Ada Quill\n", pair, `also in the column "Gutachter". Call`, ""},
		"no reading":   {"Vorname,Nachname\nCy,Su\n", pair, "no column has any submission's name", ""},
		"no headings":  {"Ada,Quill\nBob,Roe\n", pair, `begins with the student "Ada Quill"`, ""},
		"a Canvas team": {
			canvasExport + "\"Quill, Ada\",11,,,A,3,\n\"Roe, Bo\",12,,,A,3,Team A\n\"Su, Cy\",13,,,A,3,\n\"Student, Test\",14,,,A,,\n",
			[]string{"teama_11_500_bot.py", "sucy_15_501_bot.py"}, "sucy 15:; teama 11: 1 by ID 2 by submission; 3 absent", "sucy 15",
		},
		"a sheet that looks like Canvas's": {
			"Student,ID,Section\nAda Quill,12,A\nBo Roe,11,A\n", []string{"quillada_11_500_bot.py"}, "quillada 11:; 1 absent; 2 absent", "no row",
		},
		"Canvas's export, translated and saved again": {
			"SIS-Benutzer-ID, id ,Kursteilnehmer\n12,11.0,Ada\n11,12.0,Ada\n", []string{"ada_12_500_bot.py"}, "ada 12: 2 by ID; 1 absent", "",
		},
		"namesakes": {
			"First name,Last name\nAda,Quill\nAda,Quill\nAyşe,Yılmaz\n", moodle("Ada Quill_6", "Yilmaz Ays\u0327e_5"),
			"Ada Quill 6: disputed; Yilmaz Ayşe 5: 3 by name; 1 unsettled; 2 unsettled", `write "Ada Quill 6" in it`,
		},
		"namesakes, of whom one is settled": {
			"name,Submission\nAda Quill,Ada Quill 7\nAda Quill,\n", moodle("Ada Quill_6", "Ada Quill_7"),
			"Ada Quill 6: 2 by name; Ada Quill 7: 1 by Submission", "",
		},
		"one's login is another's name": {
			"name,login\nAda,q1\nAdam Roe,ada\n", []string{"ada/", "x/"}, "ada: disputed; x:; 1 unsettled; 2 unsettled", "not clear",
		},
		"the column overrules a name": {
			"name,submission\nada,\nbo,download/ADA/\ncy,typo\n", []string{"ada/", "cy/"},
			"ada: 2 by submission; cy:; 3 absent; 1 unsettled", `line 4 of the roster names the submission "typo"`,
		},
		"another platform": {
			"Wer,submission\nAda,77-1 - Ada - 1 May.zip\nBo,77-1 - Ada - 1 May\n", []string{"77-1 - Ada - 1 May.zip", "index.html"},
			"77-1 - Ada - 1 May: 1 by submission 2 by submission", "index.html",
		},
		"repositories": {
			"identifier,github_username,name\ns1,ada,\ns2,ada-q,Ada Quill\n", []string{"hw-1-ada-q/", "hw-1-ada/"},
			"hw-1-ada: 1 by github_username; hw-1-ada-q: 2 by github_username", "",
		},
		"an ID within a name is no key": {
			"name;student id\nAda Quill;2024001\nBo Roe;2024002\n", []string{"2024002_final/", "quill_ada/"},
			"2024002_final:; quill_ada: 1 by name; 2 absent", "2024002_final",
		},
		"versions, of a student on the roster": {"name\nAda\n", []string{"ada/v1/", "ada/v2/"}, "ada: 1 by name", ""},
	} {
		t.Run(name, func(t *testing.T) {
			class, err := read(t, t.TempDir(), test.roster, test.names)
			if err != nil {
				if !strings.Contains(err.Error(), test.want) {
					t.Error(err)
				}
				return
			}
			if diff := cmp.Diff(test.want, describe(class)); diff != "" {
				t.Error(diff)
			}
			notices := strings.Join(class.Notices, "\n")
			if !strings.Contains(notices, test.notice) || test.notice == "" && notices != "" {
				t.Errorf("the notices are %q", notices)
			}
		})
	}
}

func TestTheSheetHasNoGrades(t *testing.T) {
	for roster, want := range map[string]string{
		"": "[Student ID SIS User ID SIS Login ID Section] [] [0 1 2 3 4]",
		canvasExport + "\"Quill, Ada\",11,007,aq,A,3,\n":                               "[Student ID SIS User ID SIS Login ID Section] [[Quill, Ada 11 007 aq A]] [0 1 2 3 4]",
		"name,Room,Email address,Quiz: One (Real),Status,elo\nAda Quill,7,a@x,1,x,5\n": "[name Room Email address] [[Ada Quill 7 a@x]] [0 2]",
		"Vorname,Nachname,Ort,Adresse\nAda,Quill,Ulm,a@x\nBo,Roe,Ulm,b@x\n":            "[Vorname Nachname Ort Adresse] [[Ada Quill Ulm a@x] [Bo Roe Ulm b@x]] [0 1 3]",
		"Vorname,Nachname,Adresse\nAda,Quill,a@x\nBo,Roe,b@x\nGesamt,,\n":              "[Vorname Nachname Adresse] [[Ada Quill a@x] [Bo Roe b@x] [Gesamt  ]] [0 1 2]",
	} {
		class, err := read(t, t.TempDir(), roster, []string{"quillada_11_500_bot.py"})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, fmt.Sprint(class.Sheet.Headings, class.Sheet.Rows, class.Sheet.Identity)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestMoodlesNumbersAreNotOfferedForImport(t *testing.T) {
	class, err := read(t, t.TempDir(), "", moodle("Ada Quill_6", "Bob Roe_7"))
	if err != nil {
		t.Fatal(err)
	}
	if len(class.Sheet.Identity) != 1 || !strings.Contains(fmt.Sprint(class.Notices), "give --roster") {
		t.Errorf("the import has the columns %v, and the notices are %q", class.Sheet.Identity, class.Notices)
	}
}
