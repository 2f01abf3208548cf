package roster

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/textfile"
)

// noteUnusedCells names each column that is not used, at the first row that has something in it.
func (r *reader) noteUnusedCells(row row) {
	used := r.used(row)
	for place, cell := range row.cells {
		if cell == "" || r.unusedPlaces[place] || slices.Contains(used, place) {
			continue
		}
		r.unusedPlaces[place] = true
		if heading := cellAt(r.header.cells, place); heading != "" {
			r.unusedColumns.Addf("%.60q", heading)
		} else {
			r.unusedColumns.Addf("column %d (it has no heading)", place+1)
		}
	}
}

// groupBy is the places of the entries that share a key with another, in the order of the file.
func groupBy(entries []Entry, key func(Entry) string) (groups [][]int) {
	groupOf := map[string]int{}
	for i, entry := range entries {
		group, seen := groupOf[key(entry)]
		if !seen {
			group, groups = len(groups), append(groups, nil)
			groupOf[key(entry)] = group
		}
		groups[group] = append(groups[group], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}

// separateNamesakes adds their IDs to students who have one name. A name that is still repeated is a fault.
func (r *reader) separateNamesakes() (renamed *textfile.Mentions) {
	renamed = &textfile.Mentions{}
	byName := func(e Entry) string { return e.Name }
	for _, group := range groupBy(r.entries, byName) {
		for _, i := range group {
			name, err := CleanName(r.entries[i].Name + " (" + r.ids[i] + ")")
			if err == nil && r.ids[i] != "" && textfile.Check(r.ids[i]) == nil {
				r.entries[i].Name = name
				renamed.Addf("%q", name)
			}
		}
	}
	for _, group := range groupBy(r.entries, byName) {
		first := r.entries[group[0]]
		for _, i := range group[1:] {
			r.faults.Add(r.entries[i].Line, fmt.Errorf("the name %q is also on line %d", first.Name, first.Line))
		}
	}
	return renamed
}

// sharedBots names the rows that cannot be told apart by what they run, as when a folder was left out.
func (r *reader) sharedBots() (shared *textfile.Mentions) {
	shared = &textfile.Mentions{}
	for _, group := range groupBy(r.entries, func(e Entry) string {
		return norm.NFC.String(strings.Join(append(strings.Fields(e.Command), e.Folder, e.Settings), "\x00"))
	}) {
		first := r.entries[group[0]]
		for _, i := range group[1:] {
			shared.Addf("%s (line %d) as %s (line %d)", r.entries[i].Name, r.entries[i].Line, first.Name, first.Line)
		}
	}
	return shared
}
