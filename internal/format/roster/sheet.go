package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// The limits of one sheet. A short row counts as many cells as there are headings.
const (
	maxRows    = 100_000
	maxColumns = 5_000
	maxCells   = 10_000_000
	// headLines is how far down the headings may be.
	headLines = 200
)

// pointsPossible begins the row that Canvas puts under its headings.
const pointsPossible = "points possible"

// sheet is a spreadsheet's rows, sorted by what they are.
type sheet struct {
	separator rune
	header    row
	layout
	above, people []row
	// skipped names the rows that a platform added.
	skipped        textfile.Mentions
	pointsPossible bool
}

const separators = ",;\t|"

// headRows are those that may be the headings.
func headRows(text string, separator rune) (rows []row) {
	for r := range rowsOf(text, separator) {
		if r.line > headLines || len(r.cells) > maxColumns {
			break
		}
		if !r.unclosed {
			rows = append(rows, r)
		}
	}
	return rows
}

// findHeadings tries each separator, for the row of lowest rank. A row with no rank cannot be the headings.
func findHeadings(text string, judge func(row) (l layout, rank []int)) (best *sheet) {
	var bestRank []int
	for _, separator := range separators {
		for _, r := range headRows(text, separator) {
			l, rank := judge(r)
			if rank != nil && (best == nil || slices.Compare(rank, bestRank) < 0) {
				best, bestRank = &sheet{separator: separator, header: r, layout: l}, rank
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

// noHeadings is the error for a file with none. They may be there, in bytes that could not be decoded.
func noHeadings(text, cause string) error {
	for number, line := range textfile.Numbered(text) {
		if err := textfile.Check(line); err != nil {
			return fmt.Errorf("%s; line %d: %w", cause, number, err)
		}
	}
	return errors.New(cause)
}

// read sorts the rows. It refuses a heading that cannot be decoded, since that could be any column's.
func (s *sheet) read(text string) error {
	if err := s.header.decoded(); err != nil {
		return &textfile.LineError{Line: s.header.line, Err: err}
	}
	count, cells := 0, 0
	for r := range rowsOf(text, s.separator) {
		count, cells = count+1, cells+max(len(r.raw), len(s.header.raw))
		switch {
		case count > maxRows || len(r.cells) > maxColumns || cells > maxCells:
			return fmt.Errorf("line %d: a sheet can have at most %d rows of %d cells, and %d cells in all",
				r.line, maxRows, maxColumns, maxCells)
		case r.line < s.header.line:
			s.above = append(s.above, r)
		case slices.EqualFunc(r.cells, s.header.cells, strings.EqualFold) || s.isUnfilled(r):
		case s.repeatsHeadings(r):
			return fmt.Errorf("line %d: these headings differ from those on line %d: give both parts the same columns",
				r.line, s.header.line)
		case len(s.people) == 0 && s.isSubheading(r):
			s.pointsPossible = s.pointsPossible || r.has(pointsPossible, "(read only)")
			s.skipped.Addf("line %d (more headings)", r.line)
		case s.isTestStudent(r):
			s.skipped.Addf("line %d (the test student)", r.line)
		default:
			s.people = append(s.people, r)
		}
	}
	return nil
}

// repeatsHeadings tells where a second sheet was joined on, with its columns in another order.
func (s *sheet) repeatsHeadings(r row) bool {
	isHeading := func(i int) bool { return cellAt(r.cells, i) != "" && s.header.has(strings.ToLower(r.cells[i])) }
	return isHeading(0) && isHeading(1) && layoutOf(r.cells, false).nameParts != nil
}

// isSubheading tells the rows that Canvas and Google Classroom put between their headings and their students.
func (s *sheet) isSubheading(r row) bool {
	name := strings.ToLower(s.name(r.cells))
	// A team may be called Points, but a platform's students all have IDs.
	lacksID := s.has(idColumn) && s.cell(r.cells, idColumn) == ""
	isMarked := r.has(pointsPossible, "(read only)", "manual posting", "muted", "date", "points", "class average")
	return name == pointsPossible || (name == "" || lacksID) && isMarked
}

// isTestStudent tells the account that Canvas adds for a teacher to try a course with, unless it was given a bot.
func (s *sheet) isTestStudent(r row) bool {
	name := s.name(r.cells)
	isNamedSo := name == "Student, Test" || name == "Test Student"
	return isNamedSo && s.has(idColumn) && s.cell(r.cells, commandColumn) == ""
}

// isUnfilled tells a row that was numbered in advance and never filled in.
func (s *sheet) isUnfilled(r row) bool {
	isNumber := len(r.cells) == 1 && strings.Trim(r.cells[0], "0123456789.") == ""
	return isNumber && !slices.Contains(s.used(r), 0)
}

// used is the places of the cells that make a player.
func (s *sheet) used(r row) []int {
	places := append([]int{s.places[commandColumn], s.places[folderColumn], s.places[settingsColumn]}, s.nameParts...)
	if s.name(r.cells) == "" {
		places = append(places, s.places[loginColumn])
	}
	return places
}
