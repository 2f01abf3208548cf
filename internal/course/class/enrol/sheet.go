package enrol

import (
	"slices"
	"strings"

	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
)

// Sheet is the roster without the columns that hold grades.
type Sheet struct {
	Headings []string
	Rows     [][]string
	// Identity is the places of the columns by which a platform may know a student.
	Identity []int
	// Canvas is set if the columns are those that Canvas needs to take a file back.
	Canvas, PointsPossible bool

	// nameColumn is where a submission with no row has its name written.
	nameColumn int
}

// Stray is the cells for a submission that has no members. It is nil if the submission may be some row's after all.
func (s *Sheet) Stray(e Entry) []string {
	if e.Disputed {
		return nil
	}
	cells := make([]string, len(s.Headings))
	cells[s.nameColumn] = textfile.OneLine(e.Title)
	if len(s.Rows) == 0 {
		cells[1] = e.ID
	}
	return cells
}

// sheetFor stands in for a roster. Canvas's download has all that it needs to take the grades back.
// Moodle's numbers are no users' IDs, so an import by them would mark other people.
func sheetFor(all []*submission.Submission) *Sheet {
	sheet := &Sheet{Headings: []string{"name", "id"}, Identity: []int{0}}
	if slices.ContainsFunc(all, func(s *submission.Submission) bool { return s.Platform == submission.Canvas }) {
		sheet.Headings = []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}
		sheet.Identity, sheet.Canvas, sheet.PointsPossible = []int{0, 1, 2, 3, 4}, true, true
	}
	return sheet
}

// canvasColumns is how many columns say who a student is, if the roster is Canvas's, or else 0.
// Canvas takes a file back only if it begins with them, up to Section.
func (j *joiner) canvasColumns() int {
	count := slices.Index(j.headings, "section") + 1
	if !slices.Contains(j.headings[:count], "id") || j.headings[0] != "student" && j.headings[0] != "lastname" {
		return 0
	}
	return count
}

func (j *joiner) sheet(added []string) *Sheet {
	canvas := j.canvasColumns()
	s := &Sheet{Canvas: canvas > 0, PointsPossible: j.book.PointsPossible}
	s.Rows = make([][]string, len(j.seats))
	for column, heading := range j.book.Headings {
		isKey := slices.Contains(j.nameColumns, column) || slices.Contains(j.book.IDColumns, column)
		isGrades := holdsGrades(heading) || slices.Contains(added, j.heading(column))
		keep := isKey || j.heading(column) != "" && !isGrades
		if s.Canvas {
			keep = column < canvas && column != j.book.SubmissionColumn
		}
		isLastChance := len(s.Headings) == 0 && column == len(j.book.Headings)-1
		if !keep && !isLastChance {
			continue
		}
		if len(j.nameColumns) > 0 && column == j.nameColumns[0] {
			s.nameColumn = len(s.Headings)
		}
		if s.Canvas || isKey || j.mayIdentify(column) {
			s.Identity = append(s.Identity, len(s.Headings))
		}
		s.Headings = append(s.Headings, heading)
		for row, student := range j.book.Students {
			s.Rows[row] = append(s.Rows[row], student.Cells[column])
		}
	}
	return s
}

// mayIdentify tells, where the headings are not understood, a column in which most rows have a value of their own.
// Some have none, such as a row of totals.
func (j *joiner) mayIdentify(column int) bool {
	isUnderstood := j.nameColumns != nil && slices.Equal(j.nameColumns, j.book.NameColumns) && j.book.IDColumns != nil
	values := j.indexOf(column, func(cell string) []string { return []string{cell} })
	return !isUnderstood && column != j.book.SubmissionColumn && 2*len(values) > len(j.seats)
}

// holdsGrades tells a column of an export that holds grades or their dates, such as "Quiz: Search (Real)".
func holdsGrades(heading string) bool {
	heading = idKey(heading)
	begins := func(words string) bool { return strings.HasPrefix(heading, words) }
	whole := []string{
		"status", "grade", "maximum grade", "grade can be changed", "scale", "online text", "feedback comments",
		"current score", "current points", "current grade", "final score", "final points", "final grade",
	}
	return roster.HoldsMarks(heading) || strings.Contains(heading, ": ") && strings.HasSuffix(heading, ")") ||
		slices.ContainsFunc([]string{"course total", "last downloaded", "last modified", "marking workflow"}, begins) ||
		slices.Contains(whole, strings.TrimPrefix(heading, "unposted "))
}
