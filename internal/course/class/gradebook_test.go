//go:build unix

package class

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/format/roster"
)

// Every submission here is a report alone, which scores 0, while a row with no submission has no score.
func TestGradesKeepTheRostersIDs(t *testing.T) {
	const results, zero, none = ",search,score_percent,elo,margin,played_margin", ",0,,,,", ",,,,,"
	for _, test := range []struct {
		name, roster string
		submissions  []string
		want         []string
		notice       string
	}{
		{
			"Canvas",
			"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),Current Score\n    Points Possible,,,,,10,(read only)\n" +
				"\"Quill, Ada\",11,007,aq1,A,3,30\n\"Quill, Ada\",12,+90123,aq2,B,4,40\n\"=Roe(), Bo\",13,009,br,A,5,50\n",
			[]string{"quillada_LATE_12_500_a.pdf", "roebo_14_501_a.pdf"},
			[]string{
				"Student,ID,SIS User ID,SIS Login ID,Section" + results, "Points Possible,,,,,1,100,0,0,0",
				`"Quill, Ada",11,007,aq1,A` + none, `"Quill, Ada",12,+90123,aq2,B` + zero, `"'=Roe(), Bo",13,009,br,A` + none, "roebo,,,," + zero,
			},
			`no row of the roster fits the submission "roebo 14"`,
		},
		{
			"Canvas with no roster", "", []string{"quillada_12_500_a.pdf"},
			[]string{"Student,ID,SIS User ID,SIS Login ID,Section" + results, "Points Possible,,,,,1,100,0,0,0", "quillada,12,,," + zero}, "",
		},
		{
			"Moodle's export",
			"First name,Last name,ID number,Email address,Assignment: Bot (Real),Last downloaded from this course\n" +
				"Ayşe,Yılmaz,01,a@x.edu,-,1\nAda,Quill,02,b@x.edu,-,1\nAda,Quill,03,c@x.edu,-,1\n",
			[]string{"Yilmaz Ays\u0327e_5_assignsubmission_file/a.pdf", "Ada Quill_6_assignsubmission_file/a.pdf", "Ada Quill_7_assignsubmission_file/a.pdf"},
			[]string{"First name,Last name,ID number,Email address" + results, "Ayşe,Yılmaz,01,a@x.edu" + zero, "Ada,Quill,02,b@x.edu" + none, "Ada,Quill,03,c@x.edu" + none},
			`it is not clear which row of the roster the submission "Ada Quill 6" belongs to`,
		},
		{
			"Moodle's export, with the column that the notice asks for",
			"First name,Last name,Email address,Which\nAda,Quill,b@x.edu,Ada Quill 7\nAda,Quill,c@x.edu,\nBo,Roe,d@x.edu,\n",
			[]string{"Ada Quill_6_assignsubmission_file/a.pdf", "Ada Quill_7_assignsubmission_file/a.pdf"},
			[]string{"First name,Last name,Email address,Which" + results, "Ada,Quill,b@x.edu,Ada Quill 7" + zero, "Ada,Quill,c@x.edu," + zero, "Bo,Roe,d@x.edu," + none}, "",
		},
		{
			"Moodle's worksheet",
			"Identifier,Full name,Status,Grade\nParticipant 6,Ada Quill,x,\nParticipant 7,Ada Quill,x,\n",
			[]string{"Ada Quill_7_assignsubmission_file/a.pdf"},
			[]string{"Identifier,Full name" + results, "Participant 6,Ada Quill" + none, "Participant 7,Ada Quill" + zero}, "",
		},
		{
			"GitHub Classroom",
			"identifier,github_username,github_id,name\ns1,ada,1,\ns2,ada-q,2,Ada Quill\ns3,,,\n",
			[]string{"hw-ada-q/.git/HEAD", "hw-ada/a.pdf"},
			[]string{"identifier,github_username,github_id,name" + results, "s1,ada,1," + zero, "s2,ada-q,2,Ada Quill" + zero, "s3,,," + none}, "",
		},
		{
			"GitHub Classroom, where one login ends in another",
			"identifier,github_username\ns1,ada\ns2,cs-ada\ns3,cs-bo\n",
			[]string{"hw-cs-ada/.git/HEAD", "hw-cs-bo/a.pdf"},
			[]string{"identifier,github_username" + results, "s1,ada" + none, "s2,cs-ada" + none, "s3,cs-bo" + zero},
			`it is not clear which row of the roster the submission "hw-cs-ada" belongs to`,
		},
		{
			"by hand", "name;student id\nAda Quill;2024001\nBo Roe;2024002\nCem Su;2024003\n",
			[]string{"2024002_final/a.pdf", "quill_ada/a.pdf"},
			[]string{"name,student id" + results, "Ada Quill,2024001" + zero, "Bo Roe,2024002" + zero, "Cem Su,2024003" + none}, "",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			config := small(t, nil)
			for _, name := range test.submissions {
				write(t, config.Submissions, files{name: "x"})
			}
			if test.roster != "" {
				folder := t.TempDir()
				write(t, folder, files{"roster.csv": test.roster})
				var err error
				config.Gradebook, err = roster.ReadGradebook(filepath.Join(folder, "roster.csv"), nil)
				must(t, err)
			}
			_, d := runClass(t, config)
			if diff := cmp.Diff("\uFEFF"+strings.Join(test.want, "\r\n")+"\r\n", read(t, config.Out, gradesFile)); diff != "" {
				t.Error(diff)
			}
			if notices := strings.Join(d.notices, "\n"); test.notice == "" {
				wantNotIn(t, notices, "roster")
			} else {
				wantIn(t, notices, test.notice)
			}
		})
	}
}
