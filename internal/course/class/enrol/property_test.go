package enrol

import (
	"encoding/csv"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type student struct {
	given, surname, login, team string
	// number is the platform's, and id the university's. They are drawn from one range, as are the teams' numbers.
	number, id int
}

func (s student) name() string { return s.given + " " + s.surname }

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

// someClass has few names, so that many are shared, reversed, or alike but for an accent.
func someClass(t *rapid.T) (class []student) {
	numbers := rapid.Permutation([]int{501, 502, 503, 504, 505, 506, 507, 508})
	platform, university := numbers.Draw(t, "numbers"), numbers.Draw(t, "IDs")
	logins := rapid.Permutation(strings.Fields("ada ada-q ada.q q-ada liwei bo lee cs-bo")).Draw(t, "logins")
	for i := range rapid.IntRange(2, len(logins)).Draw(t, "students") {
		class = append(class, student{
			pick(t, "given", "Ada", "Bo", "Ayşe", "Ayse", "Li", "Wei", "Иван", "Mary Ann"),
			pick(t, "surname", "Quill", "O'Neil", "Wei", "Li", "Işık", "Lee"),
			logins[i], pick(t, "team", "Team 1.1", "Team 11", "C", "C++"), platform[i], university[i],
		})
	}
	return class
}

// someDownload gives the owners of each file or folder, by their places in the class.
func someDownload(t *rapid.T, kind string, class []student) map[string][]int {
	owners := map[string][]int{}
	for i, s := range class {
		if i > 1 && !rapid.Bool().Draw(t, "hands in") {
			continue
		}
		name := ""
		switch kind {
		case "moodle":
			name = moodle(fmt.Sprintf("%s_%d", s.name(), s.number))[0]
		case "canvas":
			name = fmt.Sprintf("%s_%d_9%d_bot.py", nameKey(s.surname+s.given), s.number, i)
		case "github":
			name = "hw-1-" + s.login + "/"
		case "by hand":
			name = pick(t, "key", s.name(), s.surname+"_"+s.given, s.login, fmt.Sprint(s.id)) + pick(t, "form", "/", ".py")
			if owners[name] != nil {
				continue
			}
		case "teams":
			first := slices.IndexFunc(class, func(other student) bool { return other.team == s.team })
			name = moodle(fmt.Sprintf("%s_%d", s.team, 501+first))[0]
			owners[name] = nil
			for k, other := range class {
				if other.team == s.team {
					owners[name] = append(owners[name], k)
				}
			}
			continue
		}
		owners[name] = []int{i}
	}
	return owners
}

// someRoster has the columns of a kind of export, and then others that hold classmates' names, IDs and logins.
func someRoster(t *rapid.T, kind string, class []student, owners map[string][]int) string {
	cells := map[string]func(s student) string{
		"First name|Vorname":                   func(s student) string { return s.given },
		"Last name|Nachname":                   func(s student) string { return s.surname },
		"Full name|Vollständiger Name":         student.name,
		"Student":                              func(s student) string { return s.surname + ", " + s.given },
		"ID":                                   func(s student) string { return fmt.Sprint(s.number) },
		"ID number|SIS User ID|Matrikelnummer": func(s student) string { return fmt.Sprint(s.id) },
		"Username|SIS Login ID|Kennung":        func(s student) string { return s.login },
		"Email address|E-Mail-Adresse":         func(s student) string { return s.login + "@example.edu" },
		"Group|Gruppe|Section":                 func(s student) string { return s.team },
		"Identifier|Teilnahme":                 func(s student) string { return fmt.Sprint("Participant ", s.number) },
	}
	var columns [][]string
	add := func(heading string, cell func(i int) string) {
		column := []string{heading}
		for i := range class {
			column = append(column, cell(i))
		}
		columns = append(columns, column)
	}
	for heading := range strings.SplitSeq(kind, ",") {
		for headings, cell := range cells {
			if slices.Contains(strings.Split(headings, "|"), heading) {
				add(heading, func(i int) string { return cell(class[i]) })
			}
		}
	}
	for range rapid.IntRange(0, 3).Draw(t, "extra columns") {
		others := rapid.Permutation(class).Draw(t, "classmates")
		cell := cells[pick(t, "holds", "Full name|Vollständiger Name", "Username|SIS Login ID|Kennung",
			"ID", "ID number|SIS User ID|Matrikelnummer", "Email address|E-Mail-Adresse")]
		heading := pick(t, "heading", "Peer reviewer", "Reviewer name", "Name (partner)", "Partner ID", "Email 2", "Gutachter")
		add(heading, func(i int) string { return cell(others[i]) })
	}
	if rapid.Bool().Draw(t, "has the column submission") {
		add("submission", func(i int) string {
			for name, places := range owners {
				if slices.Contains(places, i) && rapid.Bool().Draw(t, "told") {
					return name
				}
			}
			return ""
		})
	}
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = pick(t, "separator", ',', ';', '\t')
	for row := range 1 + len(class) {
		var record []string
		for _, column := range columns {
			record = append(record, column[row])
		}
		_ = w.Write(record)
	}
	w.Flush()
	return text.String()
}

func TestNoGradeLandsOnAnotherStudentsRow(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set("1000")
	}
	const export = "First name,Last name,ID number,Username,Email address,Group"
	const german = "Vorname,Nachname,Matrikelnummer,Kennung,E-Mail-Adresse,Gruppe"
	const worksheet, germanWorksheet = "Identifier,Full name,Email address,Group", "Teilnahme,Vollständiger Name,Gruppe"
	const canvas = "Student,ID,SIS User ID,SIS Login ID,Section"
	rosters := map[string][]string{
		"moodle": {worksheet, export, german, germanWorksheet}, "teams": {worksheet, export, german, germanWorksheet},
		"canvas": {canvas, export, german}, "github": {export, german}, "by hand": {export, german},
	}
	folder, joined := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		class, kind := someClass(t), pick(t, "download", "moodle", "teams", "canvas", "github", "by hand")
		owners, headings := someDownload(t, kind, class), pick(t, "roster", rosters[kind]...)
		roster := someRoster(t, headings, class, owners)
		var names []string
		for name := range owners {
			names = append(names, name)
		}
		got, err := read(t, folder, roster, names)
		// A platform's own roster leaves no doubt. Any other may stop the command, or leave a submission without a row.
		mustJoin := headings == worksheet || headings == canvas
		if err != nil && mustJoin {
			t.Fatal(err)
		} else if err != nil || got.Single {
			return
		}
		for _, e := range got.Entries {
			want := slices.Concat(owners[e.Parts[0]], owners[e.Parts[0]+"/"])
			wrong := slices.ContainsFunc(e.Members, func(m Member) bool { return !slices.Contains(want, m.Row) })
			if wrong || mustJoin && len(e.Members) != len(want) {
				t.Fatalf("%s is of the rows %v (from 0), but went to %v, in\n%s%q", e.Key, want, e.Members, roster, names)
			}
			joined += len(e.Members)
		}
	})
	t.Logf("%d rows were joined", joined)
}
