package enrol

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/course/class/submission"
)

// mostTried is how many of a roster's first columns may hold the names, if their headings are not known.
const mostTried = 20

// reading is one or two columns taken for the students' names, and the rows that each submission would then have.
type reading struct {
	columns []int
	rows    map[work][]int
}

// within reports whether another reading says all that this one does.
func (r reading) within(other reading) bool {
	for s, rows := range r.rows {
		if slices.ContainsFunc(rows, func(row int) bool { return !slices.Contains(other.rows[s], row) }) {
			return false
		}
	}
	return true
}

// findColumns finds the names by their values, if the known headings leave a submission with no row.
// A known heading may be only half of the name, as "Name" is beside "Vorname".
func (j *joiner) findColumns(all []work) error {
	if slices.ContainsFunc(all, func(s work) bool { return j.names[nameKey(s.Name)] != nil }) {
		return nil
	}
	if j.nameColumns == nil && j.tryWorksheet(all) || len(j.nameColumns) > 1 || j.allHaveKeys(all) {
		return nil
	}
	var fitting []reading
	for _, r := range j.readings(all) {
		if !slices.ContainsFunc(fitting, r.within) && !j.contradictsIDs(r) {
			fitting = append(slices.DeleteFunc(fitting, func(other reading) bool { return other.within(r) }), r)
		}
	}
	const cure = `Call the students' own column "name", or their two "first name" and "last name". ` +
		`Call a column of Moodle's teams "group"`
	switch {
	case len(fitting) > 1:
		return fmt.Errorf("the submissions' names are in %s, and also in %s. %s",
			j.describe(fitting[0].columns), j.describe(fitting[1].columns), cure)
	case len(fitting) == 1 && j.holdsGroups(fitting[0]):
		j.useGroups(fitting[0].columns[0])
		j.useNames([]int{1})
		j.notices = append(j.notices, "the teams are read from "+j.describe(fitting[0].columns))
	case len(fitting) == 1 && j.mayBeOthers(fitting[0]):
		return fmt.Errorf(`the submissions' names are in %s, which may be a partner's or a reviewer's. `+
			`If they are the students' own, call it "name". If not, add such a column`, j.describe(fitting[0].columns))
	case len(fitting) == 1:
		j.useNames(fitting[0].columns)
		j.participants = nil // These names may be teams', and then the numbers would be too.
		j.notices = append(j.notices, "the students' names are read from "+j.describe(j.nameColumns))
		return j.checkHeadings(all)
	case j.nameColumns == nil && j.book.IDColumns == nil && j.book.SubmissionColumn < 0 && j.groupColumn < 0:
		return errors.New(`no column has any submission's name: call one "name" or "id", or add a column "submission"`)
	}
	return nil
}

// tryWorksheet takes the names from where Moodle's worksheet has them, if a participant's number bears that out.
// Under anonymous marking it has none, and needs none.
func (j *joiner) tryWorksheet(all []work) bool {
	for _, columns := range [][]int{nil, {1}} {
		j.useNames(columns)
		if j.isWorksheetOf(all) {
			return true
		}
	}
	j.useNames(nil)
	return false
}

func (j *joiner) allHaveKeys(all []work) bool {
	told := map[work]bool{}
	for _, seat := range j.seats {
		told[seat.submission] = true
	}
	return j.isOfGroups(all) || !slices.ContainsFunc(all, func(s work) bool {
		return !told[s] && len(j.byNumber(s)) == 0 && len(j.byID(s)) == 0
	})
}

// readings are those that fit any submission.
func (j *joiner) readings(all []work) (fitting []reading) {
	submissions := index[work]{}
	for _, s := range all {
		submissions.add(s, nameKey(s.Name))
	}
	columns := j.mayHoldNames()
	words := map[int][][]string{}
	for _, column := range columns {
		for row := range j.seats {
			words[column] = append(words[column], nameWords(j.cell(row, column)))
		}
	}
	for i, first := range columns {
		for _, second := range columns[i:] {
			r := reading{slices.Compact([]int{first, second}), map[work][]int{}}
			if j.nameColumns != nil && !slices.Contains(r.columns, j.nameColumns[0]) {
				continue
			}
			for row, name := range words[first] {
				if len(name) == 0 || len(words[second][row]) == 0 {
					continue
				}
				if second != first {
					name = slices.Concat(name, words[second][row])
				}
				for _, key := range nameKeys(name) {
					for _, s := range submissions[key] {
						r.rows[s] = append(r.rows[s], row)
					}
				}
			}
			if len(r.rows) > 0 {
				fitting = append(fitting, r)
			}
		}
	}
	return fitting
}

// mayHoldNames leaves out the columns whose headings say that they hold something else, or someone else.
func (j *joiner) mayHoldNames() (columns []int) {
	known := append([]int{j.book.SubmissionColumn, j.groupColumn}, j.book.IDColumns...)
	others := strings.Fields("peer reviewer partner teammate tutor mentor marker grader teacher supervisor opponent")
	for column, heading := range j.book.Headings {
		says := func(word string) bool { return strings.Contains(idKey(heading), word) }
		isOthers := slices.ContainsFunc(others, says)
		if !slices.Contains(known, column) && !isOthers && !holdsGrades(heading) && len(columns) < mostTried {
			columns = append(columns, column)
		}
	}
	return columns
}

// mayBeOthers is true of a lone column after one that is known to say who the student is, as in "Email,Checked by".
func (j *joiner) mayBeOthers(r reading) bool {
	return len(r.columns) == 1 && j.book.IDColumns != nil && j.book.IDColumns[0] < r.columns[0]
}

func (j *joiner) contradictsIDs(r reading) bool {
	for s, rows := range r.rows {
		found := j.byID(s)
		if len(found) > 0 && !slices.ContainsFunc(rows, func(row int) bool { return found[row] != "" }) {
			return true
		}
	}
	return false
}

// holdsGroups tells a worksheet's column of teams from its names: it is not the second, and its values repeat.
func (j *joiner) holdsGroups(r reading) bool {
	_, number := cutParticipant(j.cell(0, 0))
	if number == "" || len(r.columns) > 1 || r.columns[0] < 2 {
		return false
	}
	for s := range r.rows {
		if s.Platform != submission.Moodle {
			return false
		}
	}
	shared := 0
	for _, rows := range j.indexOf(r.columns[0], func(cell string) []string { return []string{groupKey(cell)} }) {
		if len(rows) > 1 {
			shared += len(rows)
		}
	}
	return 2*shared >= len(j.seats)
}

// checkHeadings refuses a roster whose first student was taken for the headings.
func (j *joiner) checkHeadings(all []work) error {
	var words []string
	for _, column := range j.nameColumns {
		words = append(words, nameWords(j.heading(column))...)
	}
	for _, s := range all {
		if slices.Contains(nameKeys(words), nameKey(s.Name)) {
			return fmt.Errorf("it begins with the student %q: put a row of headings first, such as name,id", s.Name)
		}
	}
	return nil
}

func (j *joiner) describe(columns []int) string {
	if len(columns) == 1 {
		return fmt.Sprintf("the column %.60q", j.heading(columns[0]))
	}
	return fmt.Sprintf("the columns %.60q and %.60q", j.heading(columns[0]), j.heading(columns[1]))
}
