package class

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/roster"
)

// resultHeadings follow the steps' own in the grades.
func resultHeadings() []string { return []string{"score_percent", "elo", "margin", "played_margin"} }

// steps are those that the class is asked.
func (f findings) steps() []string {
	return slices.DeleteFunc(grade.StepNames(), func(name string) bool { return slices.Contains(f.Exam.Skip, name) })
}

// scores gives a submission with no working bot 0 for every step. There are none
// for a student who sent nothing or could not be run, nor for a step that does not apply.
func (f findings) scores(e entry) map[string]float64 {
	scores := map[string]float64{}
	switch {
	case e.status == NotRun || e.status == Missing:
	case e.grade != nil:
		for _, step := range e.grade.Steps {
			if step.MaxScore > 0 {
				scores[step.Step] = step.Score
			}
		}
	case e.trial == nil:
		for _, step := range f.steps() {
			scores[step] = 0
		}
	}
	return scores
}

func (f findings) figures(s Student) (cells []string) {
	for _, step := range f.steps() {
		cell := ""
		if score, ok := s.Scores[step]; ok {
			cell = report.CSVNumber(score)
		}
		cells = append(cells, cell)
	}
	results := make([]string, len(resultHeadings()))
	if p := s.Standing; p != nil {
		results[0], results[2] = report.CSVNumber(100*p.Share), report.CSVNumber(p.Margin.Value)
		if p.Elo != nil {
			results[1] = report.CSVNumber(p.Elo.Value)
		}
		if p.PlayedMargin != nil {
			results[3] = report.CSVNumber(p.PlayedMargin.Value)
		}
	}
	return append(cells, results...)
}

// writeGrades has only numbers after the ID columns, because Canvas takes every further column for an assignment.
func (f findings) writeGrades(w io.Writer, result *Result) error {
	table := f.sheet
	columns := idColumns(table)
	ids := func(cells []string) (kept []string) {
		for _, i := range columns {
			kept = append(kept, textCell(cells[i]))
		}
		return kept
	}
	rows := [][]string{slices.Concat(ids(table.Headings), f.steps(), resultHeadings())}
	if table.PointsPossible {
		points := slices.Concat(make([]string, len(columns)), slices.Repeat([]string{"1"}, len(f.steps())), []string{"100", "0", "0", "0"})
		points[0] = "Points Possible"
		rows = append(rows, points)
	}
	figures := map[*roster.Student][]string{}
	var strays [][]string
	for i, e := range f.entries {
		if e.row != nil {
			figures[e.row] = f.figures(result.Students[i])
		} else if !e.namesake {
			cells := make([]string, len(table.Headings))
			if cells[append(table.NameColumns, columns...)[0]] = e.name; f.Gradebook == nil {
				cells[1] = e.submission.ID
			}
			strays = append(strays, append(ids(cells), f.figures(result.Students[i])...))
		}
	}
	for i := range table.Students {
		row := &table.Students[i]
		if figures[row] == nil {
			figures[row] = f.figures(Student{})
		}
		rows = append(rows, append(ids(row.Cells), figures[row]...))
	}
	return writeRows(w, append(rows, strays...))
}

// writeOverview is for the teacher alone: it says whose each submission, alias and page is.
func (f findings) writeOverview(w io.Writer, result *Result) error {
	rows := [][]string{slices.Concat(strings.Fields("name submission player status late language page problem"), f.steps(), resultHeadings())}
	for _, s := range result.Students {
		var cells []string
		for _, text := range []string{s.Name, s.Submission, s.Player, string(s.Status), strconv.FormatBool(s.Late), s.Language, s.Page, s.Problem} {
			cells = append(cells, textCell(text))
		}
		rows = append(rows, append(cells, f.figures(s)...))
	}
	return writeRows(w, rows)
}

// plainCell needs no quotes, and no spreadsheet would run it as a formula.
var plainCell = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([+-]?\d*|[\pL\d][\pL\pM\d .@_/()+-]*)$`)
})

func textCell(text string) string {
	if plainCell().MatchString(text) {
		return text
	}
	return report.CSVText(text)
}

// writeRows begins with a byte-order mark, without which Excel reads UTF-8 as the local code page. Moodle and Canvas skip it.
func writeRows(w io.Writer, rows [][]string) error {
	var text strings.Builder
	text.WriteRune('\uFEFF')
	for _, row := range rows {
		text.WriteString(strings.Join(row, ",") + "\r\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
