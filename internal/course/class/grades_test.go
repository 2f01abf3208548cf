//go:build unix

package class

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/course/grade"
)

func withRoster(t *testing.T, config Config, text string) Config {
	t.Helper()
	config.Roster = filepath.Join(t.TempDir(), "roster.csv")
	must(t, os.WriteFile(config.Roster, []byte(text), 0o600))
	return config
}

func wantTable(t *testing.T, config Config, name string, lines ...string) {
	t.Helper()
	if diff := cmp.Diff("\uFEFF"+strings.Join(lines, "\r\n")+"\r\n", read(t, config.Out, name)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

// Every submission here is a report alone, which scores 0, while a row with no submission has no score.
func TestGradesKeepTheRostersIDs(t *testing.T) {
	const results, zero, none = ",search,score_percent,elo,margin,played_margin", ",0,,,,", ",,,,,"
	const canvas = "Student,ID,SIS User ID,SIS Login ID,Section"
	for _, test := range []struct {
		name, roster     string
		submissions      []string
		grades, imported []string
	}{
		{
			"Canvas",
			canvas + ",Quiz (77),Current Score\n    Points Possible,,,,,10,(read only)\n" +
				"\"Quill, Ada\",11,007,aq1,A,3,30\n\"Quill, Ada\",12,+90123,aq2,B,4,40\n\"=Roe(), Bo\",13,009,br,A,5,50\n",
			[]string{"quillada_LATE_12_500_a.pdf", "roebo_14_501_a.pdf"},
			[]string{
				canvas + results, "Points Possible,,,,,1,100,0,0,0", `"Quill, Ada",11,007,aq1,A` + none,
				`"Quill, Ada",12,+90123,aq2,B` + zero, `"'=Roe(), Bo",13,009,br,A` + none, "roebo,,,," + zero,
			},
			[]string{canvas + `,"Bots, part 1"`, "Points Possible,,,,,35", `"Quill, Ada",12,+90123,aq2,B,0`},
		},
		{
			"Canvas with no roster", "",
			[]string{"quillada_12_500_a.pdf"},
			[]string{canvas + results, "Points Possible,,,,,1,100,0,0,0", "quillada,12,,," + zero},
			[]string{canvas + `,"Bots, part 1"`, "Points Possible,,,,,35", "quillada,12,,,,0"},
		},
		{
			"Moodle's export, with namesakes",
			"First name,Last name,ID number,Email address,Assignment: Bot (Real),Last downloaded from this course\n" +
				"Ayşe,Yılmaz,01,a@x.edu,-,1\nAda,Quill,02,b@x.edu,-,1\nAda,Quill,03,c@x.edu,-,1\n",
			[]string{
				"Ayşe Yılmaz_5_assignsubmission_file/a.pdf",
				"Ada Quill_6_assignsubmission_file/a.pdf", "Ada Quill_7_assignsubmission_file/a.pdf",
			},
			[]string{
				"First name,Last name,ID number,Email address" + results,
				"Ayşe,Yılmaz,01,a@x.edu" + zero, "Ada,Quill,02,b@x.edu" + none, "Ada,Quill,03,c@x.edu" + none,
			},
			[]string{`First name,Last name,ID number,Email address,"Bots, part 1"`, "Ayşe,Yılmaz,01,a@x.edu,0"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			config := small(t, nil)
			config.Title, config.Exam.Marks = "Bots, part 1", grade.Marks{"search": 35}
			for _, name := range test.submissions {
				write(t, config.Submissions, files{name: "x"})
			}
			if test.roster != "" {
				config = withRoster(t, config, test.roster)
			}
			runClass(t, config)
			wantTable(t, config, gradesFile, test.grades...)
			wantTable(t, config, importFile, test.imported...)
		})
	}
}

func TestATeamHasOneBotAndEachMemberAGradeAndAPage(t *testing.T) {
	config := small(t, files{"owls/agent.py": starter(t, "pass"), "cy/a.pdf": ""})
	config = withRoster(t, config, "name,email,submission\nAda,a@x.edu,owls\nCy,c@x.edu,\nAda,b@x.edu,owls\nDee,d@x.edu,\n")
	config.Title, config.Exam.Marks, config.Exam.Positions = "HW", grade.Marks{"search": 40}, 20

	roll, err := DryRun(config, func(string) {})
	must(t, err)
	want := []Owner{{"Cy", "cy", "name"}, {Name: "Dee"}, {"Ada", "owls", "submission"}, {"Ada", "owls", "submission"}}
	if diff := cmp.Diff(want, roll.Students); diff != "" {
		t.Error(diff)
	}
	if written := filesIn(config.Out); len(written) > 0 {
		t.Errorf("a dry run wrote %v", written)
	}

	result, _ := runClass(t, config)
	first, second := result.Students[2], result.Students[3]
	if result.Played != 2 || first.Page == second.Page || *first.Total != 40*first.Scores["search"] || *first.Total == 0 {
		t.Errorf("%d games, for %+v and %+v", result.Played, first, second)
	}
	total := strings.Split(strings.Split(read(t, config.Out, importFile), "\r\n")[1], ",")[2]
	wantTable(t, config, importFile, "name,email,HW", "Ada,a@x.edu,"+total, "Cy,c@x.edu,0", "Ada,b@x.edu,"+total)
	wantIn(t, read(t, config.Out, overviewFile), ",total,key,program,caution", ","+total+",submission,agent.py,")
	wantIn(t, read(t, config.Out, second.Page), "your team, <bdi>owls", "of 40")
}

func TestAPageAgreesWithItselfAndKeepsTheSeed(t *testing.T) {
	config := small(t, files{"ada/bot.py": starter(t, "pass"), "bo/bot.py": starter(t, "pass"), "cy/bot.py": starter(t, "return 'h8'")})
	config.Seed, config.Match.BareFEN = new(uint64(987654321)), true
	result, _ := runClass(t, config)
	page := pageOf(t, result, "cy")
	// Its games are not the class's first, but they are the first on its page.
	wantIn(t, page, `"#game-1">Game 1<`, `"#game-2">Game 2<`, "10 × (your cells", "--size 4", "--depth 1", "--fen")
	for _, name := range []string{result.Students[2].Page, indexFile, gamesFile} {
		wantNotIn(t, read(t, config.Out, name), "987654321")
	}
}

func TestASecondHomeworkInOneFolderGetsAnotherTitle(t *testing.T) {
	title := func(download string) string { return (&Config{Submissions: download}).title() }
	if title("hw1.zip") == title("hw2.zip") || title("hw1.zip") != title("unpacked/hw1/") {
		t.Errorf("the titles are %q, %q and %q", title("hw1.zip"), title("hw2.zip"), title("unpacked/hw1/"))
	}
}
