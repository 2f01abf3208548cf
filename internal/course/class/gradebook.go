package class

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/roster"
)

var (
	idHeading = pattern(`(?i)\b(id|identifier|e-?mail|login|username)\b`)
	// gradeHeading is a column of an export that holds grades or their dates, such as "Quiz 1 (Real)" or "Quiz 1 (4711)".
	gradeHeading = pattern(`(?i)^(.*: .*\)|.* \((\d+|real|percentage|letter|feedback)\)|course total.*|last (downloaded|modified).*|` +
		`status|(maximum )?grade( can be changed)?|scale|online text|feedback comments|marking workflow.*|(unposted )?(current|final) (score|points|grade))$`)
	// participant is how Moodle's grading worksheet gives its number for a student, in any language: "Participant 123".
	participant = pattern(`^\pL[\pL\pM ]*?\s?(\d+)$`)
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// canvasColumns is how many columns say who a student is, if the gradebook is Canvas's, or else 0.
// Canvas takes a file back only if it begins with them, up to Section.
func canvasColumns(g *roster.Gradebook) int {
	if !slices.Contains(g.Headings, "ID") || g.Headings[0] != "Student" && g.Headings[0] != "LastName" {
		return 0
	}
	return slices.Index(g.Headings, "Section") + 1
}

// idColumns are those that go into the grades unchanged: all but the ones that hold grades.
func idColumns(g *roster.Gradebook) (columns []int) {
	canvas := canvasColumns(g)
	for i, heading := range g.Headings {
		heading = strings.TrimSpace(heading)
		isGrade := gradeHeading().MatchString(heading) || slices.Contains(slices.Concat(grade.StepNames(), resultHeadings()), heading)
		if i < canvas || canvas == 0 && heading != "" && (!isGrade || slices.Contains(g.NameColumns, i) || idHeading().MatchString(heading) && !strings.Contains(heading, ":")) {
			columns = append(columns, i)
		}
	}
	return columns
}

// candidate is a row, with what a submission could know it by.
type candidate struct {
	*roster.Student
	canvasID, moodleID string
	// ids are its cells that no other row has, and names the ways to write its name, all folded.
	ids, names []string
	taken      bool
}

func candidates(g *roster.Gradebook) []*candidate {
	columns, seen := idColumns(g), map[[2]string]int{}
	for _, row := range g.Students {
		for _, i := range columns {
			seen[[2]string{g.Headings[i], fold(row.Cells[i])}]++
		}
	}
	rows := make([]*candidate, len(g.Students))
	for n := range g.Students {
		c := &candidate{Student: &g.Students[n]}
		words := strings.Fields(fold(c.Name))
		for i := range words { // Canvas writes the surname first, with no spaces.
			c.names = append(c.names, strings.Join(slices.Concat(words[i:], words[:i]), ""))
		}
		for _, i := range columns {
			cell := strings.TrimSpace(c.Cells[i])
			if m := participant().FindStringSubmatch(cell); m != nil && (i == 0 && !slices.Contains(g.NameColumns, i) || strings.EqualFold(g.Headings[i], "Identifier")) {
				c.moodleID = m[1]
			} else if g.Headings[i] == "ID" && canvasColumns(g) > 0 {
				c.canvasID = cell
			}
			if user, _, _ := strings.Cut(cell, "@"); fold(user) != "" && seen[[2]string{g.Headings[i], fold(cell)}] == 1 && !slices.Contains(g.NameColumns, i) {
				c.ids = append(c.ids, fold(cell), fold(user))
			}
		}
		rows[n] = c
	}
	return rows
}

// fold keeps a text's words, in lower case and without accents, which platforms drop from the names of files.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) || r == '\'' || r == '’':
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(unicode.ToUpper(r))
		}
		return ' '
	}, norm.NFD.String(text))), " ")
}

// The kinds of evidence that a submission is a row's, the strongest first.
const (
	byPlatformID = iota
	byNameAndID
	byWholeID
	byExactName
	byName
	byLoginAtEnd
	byIDInName
	noEvidence
)

func (c *candidate) evidence(s *submission.Submission, name, key string) int {
	named := slices.Contains(c.names, strings.ReplaceAll(name, " ", ""))
	switch {
	case s.Platform == submission.Canvas && c.canvasID != "":
		if s.ID == c.canvasID {
			return byPlatformID
		}
		return noEvidence
	case s.Platform == submission.Moodle && s.ID == c.moodleID && (named || strings.HasPrefix(c.Cells[0], "Participant")):
		return byPlatformID
	case named && slices.Contains(c.ids, s.ID):
		return byNameAndID
	case slices.Contains(c.ids, name) || slices.Contains(c.ids, key):
		return byWholeID
	case s.Name == c.Name:
		return byExactName
	case named:
		return byName
	case s.Platform == submission.GitHub && slices.ContainsFunc(c.ids, func(id string) bool {
		return strings.HasSuffix(key, " "+id) && strings.ContainsFunc(id, unicode.IsLetter)
	}):
		return byLoginAtEnd
	case s.ID == "" && slices.ContainsFunc(c.ids, func(id string) bool { return len(id) > 2 && strings.Contains(" "+key+" ", " "+id+" ") }):
		return byIDInName
	}
	return noEvidence
}

// applyGradebook gives a submission a row only if neither could as well belong to another.
// The rows that are left over become students who sent nothing.
func (w *workshop) applyGradebook(entries []entry) []entry {
	rows := candidates(w.Gradebook)
	type claim struct {
		student *entry
		row     *candidate
	}
	var claims [noEvidence][]claim
	for i := range entries {
		s := &entries[i]
		name, key := fold(s.submission.Name), fold(s.key)
		for _, row := range rows {
			if evidence := row.evidence(s.submission, name, key); evidence != noEvidence {
				claims[evidence] = append(claims[evidence], claim{s, row})
			}
		}
	}
	disputed := map[*candidate]bool{}
	for _, equal := range claims {
		equal = slices.DeleteFunc(equal, func(c claim) bool {
			return c.student.row != nil || c.student.namesake || c.row.taken || disputed[c.row]
		})
		count := map[any]int{}
		for _, c := range equal {
			count[c.student]++
			count[c.row]++
		}
		for _, c := range equal {
			if count[c.student] == 1 && count[c.row] == 1 {
				c.student.row, c.student.name, c.row.taken = c.row.Student, cmp.Or(c.row.Name, c.student.name), true
			} else {
				c.student.namesake, disputed[c.row] = true, true
			}
		}
	}
	w.nameStrays(entries)
	for _, row := range rows {
		if !row.taken && !disputed[row] {
			s := entry{row: row.Student, key: fmt.Sprintf("row %q", row.Cells[:min(3, len(row.Cells))]), name: cmp.Or(row.Name, row.Cells[0])}
			entries = append(entries, s.stopped(Missing, "Nothing was handed in."))
		}
	}
	return entries
}

func (w *workshop) nameStrays(entries []entry) {
	const cure = "To join them, add a column to the roster, and write %q in it on the student's row"
	for _, s := range entries {
		if s.namesake {
			w.notify("it is not clear which row of the roster the submission %q belongs to, so its grades are only in %s. "+cure, s.key, overviewFile, s.key)
		} else if s.row == nil {
			w.notify("no row of the roster fits the submission %q, so its row in %s has no IDs. "+cure, s.key, gradesFile, s.key)
		}
	}
}
