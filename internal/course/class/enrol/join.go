package enrol

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
)

type work = *submission.Submission

// byName is [Member.By] for the columns of names.
const byName = "name"

// seat is what has been decided for one row.
type seat struct {
	submission work
	by         string
	// told is set if the column "submission" speaks for the row, so that no other key does.
	told, unsettled bool
}

// claims are the rows that a submission could be, each with the heading of the key that says so.
type claims map[int]string

// joiner tries the keys in order: the column "submission", the platform's number, Moodle's group,
// and then IDs and names together.
type joiner struct {
	book *roster.Gradebook
	// headings are in lower case.
	headings []string
	// nameColumns and groupColumn are the book's, unless they had to be found by their values.
	nameColumns                       []int
	groupColumn                       int
	names, groups, participants, told index[int]
	ids                               map[int]index[int]
	// prefixes may be the assignment's, in the names of repositories.
	prefixes []string

	seats []seat
	// ofGroups is set if Moodle's submissions are groups'.
	ofGroups bool
	disputed map[work]bool
	notices  []string
}

func newJoiner(book *roster.Gradebook) *joiner {
	j := &joiner{
		book: book, ids: map[int]index[int]{}, seats: make([]seat, len(book.Students)),
		disputed: map[work]bool{},
	}
	for _, heading := range book.Headings {
		j.headings = append(j.headings, idKey(heading))
	}
	j.useNames(book.NameColumns)
	j.useGroups(book.GroupColumn)
	j.participants = j.indexOf(j.participantColumn(), func(cell string) []string {
		_, number := cutParticipant(cell)
		return []string{number}
	})
	j.told = j.indexOf(book.SubmissionColumn, func(cell string) []string { return []string{partKey(cell)} })
	for _, column := range book.IDColumns {
		j.ids[column] = j.indexOf(column, func(cell string) []string {
			user, _, _ := strings.Cut(idKey(cell), "@")
			return []string{idKey(cell), user}
		})
	}
	return j
}

func (j *joiner) cell(row, column int) string {
	if column < 0 || column >= len(j.book.Headings) {
		return ""
	}
	return strings.TrimSpace(j.book.Students[row].Cells[column])
}

func (j *joiner) heading(column int) string { return textfile.OneLine(j.book.Headings[column]) }

func (j *joiner) indexOf(column int, keys func(cell string) []string) index[int] {
	rows := index[int]{}
	for row := range j.seats {
		rows.add(row, keys(j.cell(row, column))...)
	}
	return rows
}

// name is empty if the roster gives none.
func (j *joiner) name(row int) string {
	if slices.Equal(j.nameColumns, j.book.NameColumns) {
		return j.book.Students[row].Name
	}
	var parts []string
	for _, column := range j.nameColumns {
		parts = append(parts, j.cell(row, column))
	}
	return textfile.OneLine(strings.Join(parts, " "))
}

func (j *joiner) useNames(columns []int) {
	j.nameColumns, j.names = columns, index[int]{}
	for row := range j.seats {
		j.names.add(row, nameKeys(nameWords(j.name(row)))...)
	}
}

func (j *joiner) useGroups(column int) {
	j.groupColumn, j.groups = column, j.indexOf(column, func(cell string) []string { return []string{groupKey(cell)} })
}

// knows reports whether the roster speaks of something that was put in a download by hand.
func (j *joiner) knows(s work) bool {
	return len(j.byIDOrName(s)) > 0 || j.told[idKey(s.Key)] != nil || j.told[idKey(s.Parts[0])] != nil
}

// patterns are the cells of the column "submission" that stand for several files.
func (j *joiner) patterns() []string {
	isPlain := func(cell string) bool { return !strings.HasSuffix(cell, "*") }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(j.told)), isPlain)
}

func (j *joiner) join(all []work) error {
	j.prefixes = sharedPrefixes(all)
	j.joinAsTold(all)
	if err := j.findColumns(all); err != nil {
		return err
	}
	j.settle(all, j.byNumber, true)
	isWorksheet := j.isWorksheetOf(all)
	j.ofGroups = !isWorksheet && j.isOfGroups(all)
	if j.ofGroups {
		j.settle(all, j.byGroup, true)
	}
	// A platform's download is all of one kind. Where its numbers or groups fit, a name is no key.
	decided := map[submission.Platform]bool{
		submission.Moodle: isWorksheet || j.ofGroups, submission.Canvas: j.hasCanvasNumbers(),
	}
	j.joinByIDOrName(slices.DeleteFunc(slices.Clone(all), func(s work) bool { return decided[s.Platform] }))
	return nil
}

// partKey takes a folder's name from its path.
func partKey(cell string) string {
	if cell == "" {
		return ""
	}
	return idKey(path.Base(strings.ReplaceAll(cell, `\`, "/")))
}

// joinAsTold follows the column "submission", which holds a key, or the name of a file, a student or a team.
func (j *joiner) joinAsTold(all []work) {
	exact, loose, canvas := index[work]{}, index[work]{}, index[work]{}
	for _, s := range all {
		exact.add(s, s.Key)
		loose.add(s, idKey(s.Key), idKey(s.Name))
		for _, part := range s.Parts {
			loose.add(s, idKey(part))
		}
		if s.Platform == submission.Canvas {
			canvas.add(s, nameKey(s.Name))
		}
	}
	for row := range j.seats {
		value := j.cell(row, j.book.SubmissionColumn)
		if value == "" {
			continue
		}
		named := exact[textfile.OneLine(value)]
		for _, others := range [][]work{loose[partKey(value)], canvas[nameKey(value)]} {
			if named == nil {
				named = others
			}
		}
		j.seats[row] = seat{told: true, unsettled: len(named) > 1}
		switch len(named) {
		case 0:
			j.noteRow(row, "names the submission %.100q, which is not in the download", value)
		case 1:
			j.seats[row].submission, j.seats[row].by = named[0], j.heading(j.book.SubmissionColumn)
		default:
			j.noteRow(row, "could mean the submission %q or %q: write one of those", named[0].Key, named[1].Key)
		}
	}
}

func (j *joiner) noteRow(row int, format string, args ...any) {
	line := j.book.Students[row].Line
	j.notices = append(j.notices, fmt.Sprintf("line %d of the roster %s", line, fmt.Sprintf(format, args...)))
}

func (j *joiner) isOpen(row int) bool {
	seat := j.seats[row]
	return seat.submission == nil && !seat.told && !seat.unsettled
}

// settle joins each open row that one submission alone claims. Unless the key can be shared, as by a team, that
// submission must claim no other.
func (j *joiner) settle(all []work, key func(work) claims, shared bool) {
	found, rivals := make([]claims, len(all)), map[int]int{}
	for i, s := range all {
		found[i] = key(s)
		for row := range found[i] {
			rivals[row]++
		}
	}
	for i, s := range all {
		for row, by := range found[i] {
			switch {
			case j.seats[row].submission != nil || j.seats[row].told:
			case rivals[row] == 1 && (shared || len(found[i]) == 1) && j.isOpen(row):
				j.seats[row].submission, j.seats[row].by = s, by
			default:
				j.seats[row].unsettled, j.disputed[s] = true, true
			}
		}
	}
}

// joinByIDOrName is for the submissions that have no row yet. Of two namesakes, one may have been settled already.
func (j *joiner) joinByIDOrName(all []work) {
	fits := func(s work, row int) bool { return s != nil && j.byIDOrName(s)[row] != "" }
	placed, ownerKnown := map[work]bool{}, map[work]bool{}
	for row, seat := range j.seats {
		placed[seat.submission] = true
		ownerKnown[seat.submission] = ownerKnown[seat.submission] || fits(seat.submission, row)
	}
	j.settle(all, func(s work) claims {
		if placed[s] || j.disputed[s] {
			return nil
		}
		found := j.byIDOrName(s)
		maps.DeleteFunc(found, func(row int, _ string) bool { return fits(j.seats[row].submission, row) })
		return found
	}, false)
	// A submission that bears one student's name was given to others. That may be a team, or a correction.
	for _, s := range all {
		for _, row := range slices.Sorted(maps.Keys(j.byIDOrName(s))) {
			if placed[s] && !ownerKnown[s] && j.isOpen(row) {
				j.seats[row].unsettled = true
				j.noteRow(row, "gets no grade, since only other rows name %q: if it is that student's too, "+
					`write it in their column "submission"`, s.Key)
			}
		}
	}
}
