package roster

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"example.com/foothold/internal/format/textfile"
)

// Gradebook is a learning platform's list of a class. It needs no commands, and two students may have one name.
type Gradebook struct {
	Headings []string
	Students []Student
	// PointsPossible is set if that row stood under the headings, as Canvas has it.
	PointsPossible bool
	// NameColumns are the columns that make a student's name.
	NameColumns []int
}

// Student is one row of a gradebook.
type Student struct {
	Line int
	// Name is whole, and in NFC. It is empty if the row gives none.
	Name string
	// Cells are as in the file, one for each heading.
	Cells []string
}

// ReadGradebook reads an export from Moodle, Canvas or GitHub Classroom, or any sheet with a column of names.
func ReadGradebook(path string, encoding textfile.Encoding) (*Gradebook, error) {
	return textfile.Parse(path, func(r io.Reader) (*Gradebook, error) { return parseGradebook(r, encoding) })
}

func parseGradebook(source io.Reader, encoding textfile.Encoding) (*Gradebook, error) {
	text, err := textfile.ReadAll(source, encoding)
	if err != nil {
		return nil, err
	}
	s := findHeadings(text, func(l *layout) bool { return l.nameParts != nil })
	if s == nil {
		return nil, noHeadings(text, "no row has a heading for the students' names: begin with a row such as name,id")
	}
	if err := s.read(text); err != nil {
		return nil, err
	}
	book := &Gradebook{Headings: s.header.raw, NameColumns: s.nameParts, PointsPossible: s.pointsPossible}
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
