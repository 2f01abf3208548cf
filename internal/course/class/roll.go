package class

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/class/enrol"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/textfile"
)

// Roll says who has which submission. Its JSON is a stable interface for scripts.
type Roll struct {
	Students []Owner `json:"students"`
}

// Owner is a student and their work. Key is what joins the two, and is empty if nothing does.
type Owner struct {
	Name       string `json:"name"`
	Submission string `json:"submission,omitempty"`
	Key        string `json:"key,omitempty"`
}

// DryRun reads the download and the roster. It runs nothing, and writes nothing.
func DryRun(config Config, notice func(string)) (*Roll, error) {
	class, err := config.enrol(notice)
	if err != nil {
		return nil, err
	}
	defer class.Close()
	roll := &Roll{}
	for _, s := range studentsOf(config.named(entriesOf(class), ""), class.Sheet) {
		roll.Students = append(roll.Students, s.owner())
	}
	return roll, nil
}

func (c *Config) enrol(notice func(string)) (*enrol.Class, error) {
	class, err := enrol.Read(c.Submissions, enrol.Options{
		Roster: c.Roster, Results: c.Out, Encoding: c.Encoding, One: c.One,
		Added: slices.Concat(grade.StepNames(), c.Exam.Steps(), resultHeadings(), []string{c.Title}),
	})
	if err != nil {
		return nil, err
	}
	if most := match.MaxPlayers - len(c.Match.Players); len(class.Entries) > most {
		class.Close()
		return nil, fmt.Errorf("%s holds %d submissions, and the most is %d", c.Submissions, len(class.Entries), most)
	}
	for _, text := range class.Notices {
		notice(text)
	}
	return class, nil
}

func (s student) owner() Owner {
	if s.submission == nil {
		return Owner{Name: s.Name}
	}
	return Owner{s.Name, s.key, s.By}
}

// WriteText writes a line for each student.
func (r *Roll) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Student\tSubmission\tKey")
	for _, s := range r.Students {
		fmt.Fprintf(table, "%s\t%s\t%s\n",
			s.Name, cmp.Or(textfile.OneLine(s.Submission), "(missing)"), cmp.Or(textfile.OneLine(s.Key), "-"))
	}
	return table.Flush()
}
