package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/foothold/internal/format/textfile"
)

// maxCells bounds a gradebook whose short rows are filled out to the width of its headings.
const maxCells = 10_000_000

// Gradebook is a learning platform's list of a class. It needs no commands, and two students may have one name.
type Gradebook struct {
	Headings []string
	Students []Student
	// PointsPossible is set if that row stood under the headings, as Canvas has it.
	PointsPossible bool
	// NameColumns are the columns that make a student's name.
	NameColumns []int
	Separator   rune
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
	return textfile.Parse(path, func(r io.Reader) (*Gradebook, error) { return parseGradebook(textfile.NewFile(r, encoding)) })
}

func parseGradebook(file *textfile.File) (*Gradebook, error) {
	head, err := file.Head(headLines)
	if err != nil {
		return nil, err
	}
	t := findTable(head, func(l *layout) bool { return l.nameParts != nil })
	if t == nil {
		return nil, noHeadings(head, "no row has a heading for the students' names: begin with a row such as name,id")
	}
	if err := t.header.decoded(); err != nil {
		return nil, &textfile.LineError{Line: t.header.line, Err: err}
	}
	book := &Gradebook{Headings: t.header.raw, NameColumns: t.nameParts, Separator: t.separator}
	var faults textfile.LineFaults
	for r, err := range rowsOf(file, t.separator) {
		if err != nil {
			return nil, err
		}
		if len(book.Students)*len(book.Headings) > maxCells {
			return nil, fmt.Errorf("a gradebook can have at most %d cells", maxCells)
		}
		if faults.Add(r.line, book.take(t, r)); faults.Enough() {
			break
		}
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	if len(book.Students) == 0 {
		return nil, errors.New("there are no students under the headings")
	}
	return book, nil
}

func (g *Gradebook) take(t *table, r row) error {
	switch {
	case r.line < t.header.line && len(r.cells) > 2 && len(r.cells) == len(t.header.cells) && !slices.Contains(r.cells, ""):
		return fmt.Errorf("this row stands above the headings, which are on line %d: move them to the top", t.header.line)
	case r.line <= t.header.line || slices.Equal(r.cells, t.header.cells) || t.isUnfilled(r):
	case len(g.Students) == 0 && t.isSubheading(r):
		g.PointsPossible = g.PointsPossible || r.has(pointsPossible, "(read only)")
	default:
		cells := make([]string, len(g.Headings))
		copy(cells, r.raw)
		g.Students = append(g.Students, Student{r.line, t.name(r.cells), cells})
		return cmp.Or(r.check(t.header), r.decoded())
	}
	return nil
}
