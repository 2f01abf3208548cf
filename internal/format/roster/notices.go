package roster

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/textfile"
)

// unusedColumns names those that have something in them.
func (s *sheet) unusedColumns() *textfile.Mentions {
	unused, named := &textfile.Mentions{}, map[int]bool{}
	for _, r := range s.people {
		used := s.used(r)
		for place, cell := range r.cells {
			if cell == "" || named[place] || slices.Contains(used, place) {
				continue
			}
			named[place] = true
			if heading := cellAt(s.header.cells, place); heading != "" {
				unused.Addf("%.60q", heading)
			} else {
				unused.Addf("column %d (it has no heading)", place+1)
			}
		}
	}
	return unused
}

// separateNamesakes adds their IDs to students who have one name. A name that is still repeated is a fault.
func separateNamesakes(entries []Entry, faults *textfile.LineFaults) *textfile.Mentions {
	renamed, bearers, lines := &textfile.Mentions{}, map[string]int{}, map[string]int{}
	for _, e := range entries {
		bearers[e.Name]++
	}
	for i := range entries {
		e := &entries[i]
		longer, err := CleanName(e.Name + " (" + e.ID + ")")
		if bearers[e.Name] > 1 && e.ID != "" && err == nil && textfile.Check(e.ID) == nil {
			e.Name = longer
			renamed.Addf("%q", longer)
		}
		if earlier, repeated := lines[e.Name]; repeated {
			faults.Add(e.Line, fmt.Errorf("the name %q is also on line %d", e.Name, earlier))
		} else {
			lines[e.Name] = e.Line
		}
	}
	return renamed
}

// sharedBots names the rows that cannot be told apart by what they run, as when a folder was left out.
func sharedBots(entries []Entry) *textfile.Mentions {
	shared, firsts := &textfile.Mentions{}, map[string]Entry{}
	for _, e := range entries {
		bot := norm.NFC.String(strings.Join(append(strings.Fields(e.Command), e.Folder, e.Settings), "\x00"))
		if first, repeated := firsts[bot]; repeated {
			shared.Addf("%s (line %d) as %s (line %d)", e.Name, e.Line, first.Name, first.Line)
		} else {
			firsts[bot] = e
		}
	}
	return shared
}
