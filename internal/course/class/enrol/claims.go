package enrol

import (
	"maps"
	"slices"
	"strings"

	"example.com/foothold/internal/course/class/submission"
)

// byNumber trusts the numbers in Canvas's export, unless the name is another row's: a sheet of the university's IDs
// can look the same. Moodle's needs the name too, since it numbers groups and participants alike.
func (j *joiner) byNumber(s work) claims {
	found, named := claims{}, j.names[nameKey(s.Name)]
	switch {
	case s.Platform == submission.Moodle:
		column := j.participantColumn()
		for _, row := range j.participants[s.ID] {
			word, _ := cutParticipant(j.cell(row, column))
			isAnonymous := nameKey(strings.TrimSuffix(s.Name, s.ID)) == word
			// Older releases gave each member a copy, under the group's name and the member's.
			isCopy := j.name(row) != "" && nameKey(s.Name) == nameKey(j.cell(row, j.groupColumn)+j.name(row))
			if isAnonymous || isCopy || slices.Contains(named, row) {
				found[row] = j.heading(column)
			}
		}
	case s.Platform == submission.Canvas && j.hasCanvasNumbers():
		for _, row := range j.ids[slices.Index(j.headings, "id")][s.ID] {
			if named == nil || slices.Contains(named, row) {
				found[row] = "ID"
			}
		}
	}
	return found
}

// hasCanvasNumbers tells Canvas's export, in any language, from a sheet whose IDs are the university's.
func (j *joiner) hasCanvasNumbers() bool {
	hasSIS := slices.ContainsFunc(j.headings, func(heading string) bool {
		return slices.Contains(nameWords(heading), "sis")
	})
	return j.canvasColumns() > 0 || hasSIS && slices.Contains(j.headings, "id")
}

// participantColumn is where Moodle's worksheet would have its numbers.
func (j *joiner) participantColumn() int { return max(0, slices.Index(j.headings, "identifier")) }

// byGroup gives nothing if two groups' names become one in the download.
func (j *joiner) byGroup(s work) claims {
	found, rows := claims{}, j.groups[groupKey(s.Name)]
	for _, row := range rows {
		if s.Platform != submission.Moodle || j.cell(row, j.groupColumn) != j.cell(rows[0], j.groupColumn) {
			return nil
		}
		found[row] = j.heading(j.groupColumn)
	}
	return found
}

// isOfGroups reports whether Moodle named any submission after a group that is not also a student's name.
func (j *joiner) isOfGroups(all []work) bool {
	return slices.ContainsFunc(all, func(s work) bool {
		return s.Platform == submission.Moodle && j.groups[groupKey(s.Name)] != nil && j.names[nameKey(s.Name)] == nil
	})
}

func (j *joiner) isWorksheetOf(all []work) bool {
	return slices.ContainsFunc(all, func(s work) bool {
		return s.Platform == submission.Moodle && len(j.byNumber(s)) > 0
	})
}

// byID is for what a person named. Moodle and Canvas never name a submission by an ID from the roster.
func (j *joiner) byID(s work) claims {
	found := claims{}
	if s.Platform == submission.Moodle || s.Platform == submission.Canvas {
		return found
	}
	for _, column := range slices.Backward(j.book.IDColumns) {
		keys := []string{s.Name, s.Key}
		for _, prefix := range j.prefixes {
			login, ok := strings.CutPrefix(s.Key, prefix)
			if ok && slices.Contains(j.book.LoginColumns, column) && strings.Trim(login, "0123456789") != "" {
				keys = append(keys, login)
			}
		}
		for _, key := range keys {
			for _, row := range j.ids[column][idKey(key)] {
				found[row] = j.heading(column)
			}
		}
	}
	return found
}

func (j *joiner) byIDOrName(s work) claims {
	found := claims{}
	for _, row := range j.names[nameKey(s.Name)] {
		found[row] = byName
	}
	maps.Copy(found, j.byID(s))
	return found
}

// sharedPrefixes end in a hyphen, and begin the names of most of the submissions, as in hw1-ada.
func sharedPrefixes(all []work) (prefixes []string) {
	counts := map[string]int{}
	for _, s := range all {
		for i, letter := range s.Key {
			if letter == '-' && (len(all) > 1 || s.Platform == submission.GitHub) {
				counts[s.Key[:i+1]]++
			}
		}
	}
	for prefix, count := range counts {
		if 2*count > len(all) {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}
