// Package enrol says whose work each submission is. A submission joins a row of the roster only by an exact key,
// and where two readings fit, neither is taken.
package enrol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
)

// Options may all be left out.
type Options struct {
	// Roster is the path of a CSV file.
	Roster string
	// Results is a folder that is no part of the download, wherever it lies.
	Results  string
	Encoding textfile.Encoding
	// One says that the download is one student's.
	One bool
	// Added are the headings that the grades add. A roster that has them is an earlier run's grades.
	Added []string
}

// Class is a download joined to its roster. Close it when the submissions have been unpacked.
type Class struct {
	// Entries are in the order of their keys.
	Entries []Entry
	// Absent handed in nothing. Unsettled may have, but it is not clear what.
	Absent, Unsettled []Member
	// Sheet has no rows if there is no roster.
	Sheet *Sheet
	// Single is set if the download is one student's own work.
	Single  bool
	Notices []string

	download *submission.Download
}

// Entry is a submission, with the students whose it is.
type Entry struct {
	*submission.Submission
	// Title is the student's name, or the team's.
	Title   string
	Members []Member
	// Disputed is set if it has no members because it could be more than one row's, or shares its row with another.
	Disputed bool
}

// Member is a row of the roster.
type Member struct {
	Name string
	// Row is the place in [Sheet.Rows].
	Row int
	// By is the heading of the column that joined the row to its submission, or "name".
	By string
}

// Read splits a download, and joins it to the roster.
func Read(source string, options Options) (*Class, error) {
	open := submission.Options{Results: options.Results, Encoding: options.Encoding, One: options.One}
	var j *joiner
	if options.Roster != "" {
		book, err := roster.ReadGradebook(options.Roster, options.Encoding)
		if err != nil {
			return nil, err
		}
		j = newJoiner(book)
		open.OnRoster, open.Patterns = j.knows, j.patterns()
	}
	download, err := submission.Open(source, open)
	if err != nil {
		return nil, err
	}
	c := &Class{Single: download.Single, download: download}
	for _, s := range download.Submissions {
		c.Entries = append(c.Entries, Entry{Submission: s, Title: s.Name})
	}
	c.noteDownload(source, options)
	if j == nil {
		c.Sheet = sheetFor(download.Submissions)
		if slices.ContainsFunc(c.Entries, func(e Entry) bool { return e.Platform == submission.Moodle }) {
			c.note("Moodle imports grades by email address or ID number, which its download lacks: give --roster")
		}
		return c, nil
	}
	if err := j.join(download.Submissions); err != nil {
		c.Close()
		return nil, fmt.Errorf("%s: %w", options.Roster, err)
	}
	c.Sheet = j.sheet(options.Added)
	c.seat(j)
	return c, nil
}

// Close lets go of the download.
func (c *Class) Close() { c.download.Close() }

func (c *Class) note(format string, args ...any) {
	c.Notices = append(c.Notices, fmt.Sprintf(format, args...))
}

func (c *Class) noteDownload(source string, options Options) {
	hasLoose := slices.ContainsFunc(c.download.Submissions, (*submission.Submission).IsLooseProgram)
	if c.Single && !options.One {
		c.note("%s is read as one student's submission", source)
	} else if !c.Single && hasLoose && options.Roster == "" {
		c.note("%s is read as a class, where each program is a student's: if it is one student's, add --one", source)
	}
	if unused := c.download.Unused; len(unused) > 0 {
		names := textfile.OneLine(strings.Join(unused, ", "))
		c.note("these files belong to no student, and are not used: %.1000s", names)
	}
	for _, e := range c.Entries {
		if textfile.Check(e.Name) != nil {
			c.note("the name %q is not UTF-8: name its encoding, as in --encoding ibm857 or ibm866", e.Name)
		}
	}
}

// seat gives each row its place in the class, and names what is left over.
func (c *Class) seat(j *joiner) {
	entries := map[*submission.Submission]*Entry{}
	for i := range c.Entries {
		entries[c.Entries[i].Submission] = &c.Entries[i]
	}
	for i, seat := range j.seats {
		member := Member{Name: cmp.Or(j.name(i), textfile.OneLine(j.book.Students[i].Cells[0])), Row: i, By: seat.by}
		switch {
		case seat.submission != nil:
			e := entries[seat.submission]
			e.Members, e.Title = append(e.Members, member), e.Name
			isGroup := j.ofGroups && e.Platform == submission.Moodle
			if len(e.Members) == 1 && !isGroup {
				e.Title = cmp.Or(j.name(i), e.Name)
			}
		case seat.unsettled:
			c.Unsettled = append(c.Unsettled, member)
		default:
			c.Absent = append(c.Absent, member)
		}
	}
	c.Notices = append(c.Notices, j.notices...)
	const cure = `Add a column "submission" to the roster, and write %[1]q in it for each student whose it is`
	for i := range c.Entries {
		e := &c.Entries[i]
		e.Disputed = len(e.Members) == 0 && j.disputed[e.Submission]
		switch {
		case e.Disputed:
			c.note("it is not clear which row of the roster the submission %q belongs to. "+cure, e.Key)
		case len(e.Members) == 0:
			c.note("no row of the roster fits the submission %q, so its grades have no IDs. "+cure, e.Key)
		}
	}
}
