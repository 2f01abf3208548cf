package class

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/roster"
)

// resultHeadings follow the steps' own in the grades.
func resultHeadings() []string { return []string{"score_percent", "elo", "margin", "played_margin"} }

// steps are those that the class is asked.
func (r *run) steps() []string {
	return slices.DeleteFunc(grade.StepNames(), func(name string) bool { return slices.Contains(r.Exam.Skip, name) })
}

// scores gives a submission with no working bot 0 for every step. There are none
// for a student who sent nothing or could not be run, nor for a step that does not apply.
func (r *run) scores(s *student) map[string]float64 {
	scores := map[string]float64{}
	switch {
	case s.status == NotRun || s.status == Missing:
	case s.grade != nil:
		for _, step := range s.grade.Steps {
			if step.MaxScore > 0 {
				scores[step.Step] = step.Score
			}
		}
	case s.trial == nil:
		for _, step := range r.steps() {
			scores[step] = 0
		}
	}
	return scores
}

func (r *run) figures(s Student) (cells []string) {
	for _, step := range r.steps() {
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

// idTable is the gradebook, or else the best that the download gives: Canvas's has all that Canvas needs.
func (r *run) idTable() *roster.Gradebook {
	if r.Gradebook != nil {
		return r.Gradebook
	}
	if len(r.where(func(s *student) bool { return s.submission.Platform == submission.Canvas })) > 0 {
		return &roster.Gradebook{Headings: []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}, NameColumns: []int{0}, PointsPossible: true}
	}
	return &roster.Gradebook{Headings: []string{"name", "id"}, NameColumns: []int{0}}
}

// writeGrades has only numbers after the ID columns, because Canvas takes every further column for an assignment.
func (r *run) writeGrades(w io.Writer, result *Result) error {
	table := r.idTable()
	columns := idColumns(table)
	ids := func(cells []string) (kept []string) {
		for _, i := range columns {
			kept = append(kept, textCell(cells[i]))
		}
		return kept
	}
	rows := [][]string{slices.Concat(ids(table.Headings), r.steps(), resultHeadings())}
	if table.PointsPossible {
		points := slices.Concat(make([]string, len(columns)), slices.Repeat([]string{"1"}, len(r.steps())), []string{"100", "0", "0", "0"})
		points[0] = "Points Possible"
		rows = append(rows, points)
	}
	figures := map[*roster.Student][]string{}
	var strays [][]string
	for i, s := range r.students {
		if s.row != nil {
			figures[s.row] = r.figures(result.Students[i])
		} else if !s.namesake {
			cells := make([]string, len(table.Headings))
			if cells[append(table.NameColumns, columns...)[0]] = s.name; r.Gradebook == nil {
				cells[1] = s.submission.ID
			}
			strays = append(strays, append(ids(cells), r.figures(result.Students[i])...))
		}
	}
	for i := range table.Students {
		row := &table.Students[i]
		if figures[row] == nil {
			figures[row] = r.figures(Student{})
		}
		rows = append(rows, append(ids(row.Cells), figures[row]...))
	}
	return writeRows(w, append(rows, strays...))
}

// writeOverview is for the teacher alone: it says whose each submission, alias and page is.
func (r *run) writeOverview(w io.Writer, result *Result) error {
	rows := [][]string{slices.Concat(strings.Fields("name submission player status late language page problem"), r.steps(), resultHeadings())}
	for _, s := range result.Students {
		var cells []string
		for _, text := range []string{s.Name, s.Submission, s.Player, string(s.Status), strconv.FormatBool(s.Late), s.Language, s.Page, s.Problem} {
			cells = append(cells, textCell(text))
		}
		rows = append(rows, append(cells, r.figures(s)...))
	}
	return writeRows(w, rows)
}

// plainCell needs no quotes, and no spreadsheet would run it as a formula.
var plainCell = regexp.MustCompile(`^([+-]?\d*|[\pL\d][\pL\pM\d .@_/()+-]*)$`)

func textCell(text string) string {
	if plainCell.MatchString(text) {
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
