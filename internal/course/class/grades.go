package class

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/textfile"
)

// resultHeadings follow the steps' own in the grades.
func resultHeadings() []string { return []string{"score_percent", "elo", "margin", "played_margin"} }

// scores gives a submission with no working bot 0 for every step. There are none, and no total,
// for a student who sent nothing or could not be run. Nor is there one for a step that does not apply.
func (c *Config) scores(e entry) (scores map[string]float64, total *float64) {
	scores = map[string]float64{}
	switch {
	case e.status == NotRun || e.status == Missing:
	case e.grade != nil:
		for _, step := range e.grade.Steps {
			if step.MaxScore > 0 {
				scores[step.Step] = step.Score
			}
		}
		total = &e.grade.Weighted(c.Exam.Marks).Score
	case e.trial == nil:
		for _, step := range c.Exam.Steps() {
			scores[step] = 0
		}
		total = new(0.0)
	}
	return scores, total
}

func (f findings) figures(s Student) (cells []string) {
	for _, step := range f.Exam.Steps() {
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
	sheet, steps := f.class.Sheet, f.Exam.Steps()
	head := [][]string{slices.Concat(textCells(sheet.Headings...), steps, resultHeadings())}
	if sheet.PointsPossible {
		most := append(slices.Repeat([]string{"1"}, len(steps)), "100", "0", "0", "0")
		head = append(head, pointsPossible(len(sheet.Headings), most...))
	}
	rows := make([][]string, len(sheet.Rows))
	for i, cells := range sheet.Rows {
		rows[i] = append(textCells(cells...), f.figures(Student{})...)
	}
	for i, s := range f.students {
		figures := f.figures(result.Students[i])
		if s.Row != noRow {
			copy(rows[s.Row][len(sheet.Headings):], figures)
		} else if s.stray != nil {
			rows = append(rows, append(textCells(s.stray...), figures...))
		}
	}
	return writeRows(w, append(head, rows...))
}

// writeImport has one column of marks. It leaves out a student with no total, whose grade
// an empty cell would erase, and a submission that is not on the roster, for which Moodle would refuse the whole file.
func (f findings) writeImport(w io.Writer, result *Result) error {
	sheet := f.class.Sheet
	identify := func(cells []string) (kept []string) {
		for _, column := range sheet.Identity {
			kept = append(kept, cells[column])
		}
		return textCells(kept...)
	}
	head := [][]string{append(identify(sheet.Headings), textCells(f.title())...)}
	if sheet.Canvas {
		head = append(head, pointsPossible(len(sheet.Identity), report.CSVNumber(f.Exam.OutOf())))
	}
	rows := make([][]string, len(sheet.Rows))
	for i, s := range f.students {
		total := result.Students[i].Total
		switch {
		case total == nil:
		case s.Row != noRow:
			rows[s.Row] = append(identify(sheet.Rows[s.Row]), report.CSVNumber(*total))
		case f.Roster == "":
			rows = append(rows, append(identify(s.stray), report.CSVNumber(*total)))
		}
	}
	return writeRows(w, append(head, slices.DeleteFunc(rows, func(row []string) bool { return row == nil })...))
}

// title differs by default between folders and between downloads' names,
// since Canvas puts a column into any assignment that has its title.
func (c *Config) title() string {
	download := strings.TrimSuffix(filepath.Base(c.Submissions), ".zip")
	return cmp.Or(textfile.OneLine(c.Title), fmt.Sprintf("Foothold %.4s", digest("title", c.Match.Seed, download)))
}

func pointsPossible(columns int, most ...string) []string {
	return slices.Concat([]string{"Points Possible"}, make([]string, columns-1), most)
}

// writeOverview is for the teacher alone: it says whose each submission, alias and page is.
func (f findings) writeOverview(w io.Writer, result *Result) error {
	rows := [][]string{slices.Concat(
		strings.Fields("name submission player status late language page problem"),
		f.Exam.Steps(), resultHeadings(), strings.Fields("total key program caution"),
	)}
	for _, s := range result.Students {
		total := ""
		if s.Total != nil {
			total = report.CSVNumber(*s.Total)
		}
		rows = append(rows, slices.Concat(
			textCells(s.Name, s.Submission, s.Player, string(s.Status), strconv.FormatBool(s.Late)),
			textCells(s.Language, s.Page, s.Problem),
			f.figures(s), []string{total}, textCells(s.Key, s.Program, strings.Join(s.Cautions, " ")),
		))
	}
	return writeRows(w, rows)
}

// plainCell needs no quotes, and no spreadsheet would run it as a formula.
var plainCell = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([+-]?\d*|[\pL\d][\pL\pM\d .@_/()+-]*)$`)
})

func textCells(texts ...string) []string {
	cells := slices.Clone(texts)
	for i, text := range texts {
		if !plainCell().MatchString(text) {
			cells[i] = report.CSVText(text)
		}
	}
	return cells
}

// writeRows begins with a byte-order mark, without which Excel reads UTF-8 as the local code page.
// Moodle and Canvas skip it.
func writeRows(w io.Writer, rows [][]string) error {
	var text strings.Builder
	text.WriteRune('\uFEFF')
	for _, row := range rows {
		text.WriteString(strings.Join(row, ",") + "\r\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
