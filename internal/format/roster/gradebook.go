package roster

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// Gradebook is a list of a class. It needs no commands, and two students may have one name.
// Its headings may be in any language, so any of the columns below may be unknown.
type Gradebook struct {
	Headings []string
	Students []Student
	// PointsPossible is set if that row stood under the headings, as Canvas has it.
	PointsPossible bool
	// NameColumns together make a student's name.
	NameColumns []int
	// IDColumns each hold an ID, an email address or a login. LoginColumns are those among them with logins.
	IDColumns, LoginColumns []int
	// GroupColumn and SubmissionColumn are -1 if there is none.
	GroupColumn, SubmissionColumn int
}

// Student is one row of a gradebook.
type Student struct {
	Line int
	// Name is whole, and in NFC. It is empty if the row gives none.
	Name string
	// Cells are as in the file, one for each heading.
	Cells []string
}

// ReadGradebook reads an export from a learning platform, or any sheet with a row of headings.
func ReadGradebook(path string, encoding textfile.Encoding) (*Gradebook, error) {
	return textfile.Parse(path, func(r io.Reader) (*Gradebook, error) { return parseGradebook(r, encoding) })
}

func parseGradebook(source io.Reader, encoding textfile.Encoding) (*Gradebook, error) {
	text, err := textfile.ReadAll(source, encoding)
	if err != nil {
		return nil, err
	}
	s := cmp.Or(findHeadings(text, judgeGradebookHeadings), widestRow(text))
	if s == nil {
		return nil, errors.New("it is empty: begin with a row such as name,id")
	}
	if err := s.read(text); err != nil {
		return nil, err
	}
	book := s.gradebook()
	var faults textfile.LineFaults
	for _, r := range s.above {
		if len(r.cells) > 2 && len(r.cells) == len(s.header.cells) && !slices.Contains(r.cells, "") {
			faults.Add(r.line, s.aboveHeadings("row"))
		}
	}
	for _, r := range s.people {
		cells := make([]string, len(book.Headings))
		copy(cells, r.raw)
		book.Students = append(book.Students, Student{r.line, s.name(r.cells), cells})
		err := cmp.Or(r.check(s.header), r.decoded())
		if err != nil && faults.Add(r.line, err) {
			break
		}
	}
	if len(book.Students) == 0 {
		return nil, errors.New("there are no students under the headings")
	}
	return book, faults.Err()
}

func (s *sheet) gradebook() *Gradebook {
	book := &Gradebook{
		Headings: s.header.raw, PointsPossible: s.pointsPossible, NameColumns: s.nameParts,
		GroupColumn: s.places[groupColumn], SubmissionColumn: s.places[submissionColumn],
	}
	known := studentHeadings(s.header.cells)
	for i, heading := range known {
		isLogin := slices.Contains(headings[loginColumn], heading)
		// A heading that comes again is someone else's, such as a partner's.
		if slices.Index(known, heading) == i && (isLogin || slices.Contains(headings[idColumn], heading)) {
			book.IDColumns = append(book.IDColumns, i)
			if isLogin {
				book.LoginColumns = append(book.LoginColumns, i)
			}
		}
	}
	return book
}

// studentHeadings blanks those that may not be the student's own, such as "Name (reviewer)", "ID 2" and "Team".
func studentHeadings(header []string) []string {
	folded := make([]string, len(header))
	for i, cell := range header {
		heading := strings.ReplaceAll(foldHeading(cell), " ", "")
		isThing := slices.Contains([]string{"team", "teamname", "botname", "название"}, heading)
		if !isThing && !strings.ContainsAny(cell, "(0123456789") {
			folded[i] = heading
		}
	}
	return folded
}

func gradebookLayout(header row) layout {
	l := layoutOf(studentHeadings(header.cells), false)
	l.places[commandColumn] = -1
	if slices.Contains(l.nameParts, l.places[loginColumn]) {
		l.nameParts = nil
	}
	return l
}

// judgeGradebookHeadings does not go by "student" alone, which is also a role in other rows.
func judgeGradebookHeadings(r row) (layout, []int) {
	l := gradebookLayout(r)
	telling := []column{
		fullNameColumn, plainNameColumn, givenNameColumn, surnameColumn, loginColumn, idColumn, submissionColumn,
	}
	if !slices.ContainsFunc(telling, l.has) {
		return l, nil
	}
	return l, []int{-len(r.cells), r.line}
}

// widestRow finds headings in a language that we do not know: they are the first of the widest rows,
// under the separator that makes the most rows as wide.
func widestRow(text string) (best *sheet) {
	most := -1
	for _, separator := range separators {
		rows := headRows(text, separator)
		if len(rows) == 0 {
			continue
		}
		header := slices.MaxFunc(rows, func(a, b row) int { return cmp.Compare(len(a.cells), len(b.cells)) })
		alike := slices.DeleteFunc(rows, func(r row) bool { return len(r.raw) != len(header.raw) || len(r.raw) == 1 })
		if len(alike) > most {
			best, most = &sheet{separator: separator, header: header, layout: gradebookLayout(header)}, len(alike)
		}
	}
	return best
}
