package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// headLines is how far down a sheet's headings may be.
const headLines = 200

const separators = ",;\t|"

// table is how a sheet is laid out.
type table struct {
	separator rune
	header    row
	layout
}

// findTable tries each separator on a file's first lines, for a row whose headings suffice.
// It prefers listed headings to keywords, and a row of several cells to a title.
func findTable(head []textfile.Line, suffices func(*layout) bool) (best *table) {
	text := textfile.Join(head)
	rank := func(t *table) []int {
		listed := layoutOf(t.header.cells, false)
		return []int{unless(len(t.header.cells) > 1), unless(suffices(&listed)), t.header.line, -len(t.header.cells)}
	}
	for _, separator := range separators {
		for r, err := range rowsOf(strings.NewReader(text), separator) {
			if err != nil {
				break
			}
			t := &table{separator, r, layoutOf(r.cells, true)}
			if suffices(&t.layout) && !r.unclosed && (best == nil || slices.Compare(rank(t), rank(best)) < 0) {
				best = t
			}
		}
	}
	return best
}

func unless(good bool) int {
	if good {
		return 0
	}
	return 1
}

// check refuses headings that may have been misread. One that cannot be decoded could be any column.
func (t *table) check() error {
	if err := cmp.Or(t.header.decoded(), t.doubt); err != nil {
		return &textfile.LineError{Line: t.header.line, Err: err}
	}
	return nil
}

// noHeadings is the error for a file with none. They may be there, in bytes that could not be decoded.
func noHeadings(head []textfile.Line, cause string) error {
	for _, line := range head {
		if err := textfile.Check(line.Text); err != nil {
			return fmt.Errorf("%s; line %d: %w", cause, line.Number, err)
		}
	}
	return errors.New(cause)
}

// pointsPossible begins the row that Canvas puts under its headings.
const pointsPossible = "points possible"

// subheadings mark the rows that learning platforms put between their headings and their students.
var subheadings = []string{pointsPossible, "(read only)", "manual posting", "muted", "date", "points", "class average"}

func (r row) has(texts ...string) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return slices.Contains(texts, strings.ToLower(cell)) })
}

// isSubheading is asked of the rows before the first student.
func (t *table) isSubheading(r row) bool {
	name := strings.ToLower(t.name(r.cells))
	// A team may be called Points, but a platform's students all have IDs.
	lacksID := t.has(idColumn) && t.cell(r.cells, idColumn) == ""
	return name == pointsPossible || (name == "" || lacksID) && r.has(subheadings...)
}

// isTestStudent tells the account that Canvas adds for a teacher to try a course with.
func (t *table) isTestStudent(r row) bool {
	name := t.name(r.cells)
	return t.has(idColumn) && (name == "Student, Test" || name == "Test Student")
}

// isUnfilled tells a row that was numbered in advance and never filled in.
func (t *table) isUnfilled(r row) bool {
	return len(r.cells) == 1 && !slices.Contains(t.nameParts, 0) && strings.Trim(strings.TrimSuffix(r.cells[0], "."), "0123456789") == "" &&
		t.places[commandColumn] != 0 && t.places[folderColumn] != 0
}
