// Package roster reads a list of players, or a learning platform's gradebook, from a spreadsheet's CSV.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// Entry is one player's row.
type Entry struct {
	Line int
	// Command and Settings are as they were typed.
	Name, Command, Settings string
	Folder                  string
	// OlderName is the name as older records have it, if that differs.
	OlderName string
}

// Options let the caller, who knows what a command means, judge the rows. Any may be nil.
type Options struct {
	Encoding textfile.Encoding
	// Check finds a fault in a row, which is reported with its line.
	Check func(Entry) error
	// Runnable tells whether a row that stands under no headings is a player.
	Runnable func(Entry) bool
	// Notice is told what the file holds that was not used, and of rows that run the same bot.
	Notice func(string)
}

// Read reads players from a spreadsheet's CSV. Folders are relative to the file.
func Read(path string, options Options) ([]Entry, error) {
	return textfile.Parse(path, func(r io.Reader) ([]Entry, error) { return parse(r, path, options) })
}

// reader turns a sheet's rows into entries.
type reader struct {
	Options
	*table
	home    string
	entries []Entry
	ids     []string // of the entries
	faults  textfile.LineFaults
	// underHeadings is set until the first player's row.
	underHeadings bool
	unusedPlaces  map[int]bool
	unusedColumns textfile.Mentions
	unusedRows    textfile.Mentions
}

func listsPlayers(l *layout) bool { return l.nameParts != nil && l.has(commandColumn) }

func parse(source io.Reader, path string, options Options) ([]Entry, error) {
	file := textfile.NewFile(source, options.Encoding)
	head, err := file.Head(headLines)
	if err != nil {
		return nil, err
	}
	r := &reader{Options: options, home: filepath.Dir(path), underHeadings: true, unusedPlaces: map[int]bool{}}
	r.unusedColumns.Most = 100
	if r.table = findTable(head, listsPlayers); r.table == nil {
		r.table = r.headlessTable(head)
	}
	if r.table == nil {
		return nil, noHeadings(head, "no row has the headings name and command: begin with the row name,command,folder")
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	for row, err := range rowsOf(file, r.separator) {
		if err != nil {
			return nil, err
		}
		if r.faults.Add(row.line, r.take(row)); r.faults.Enough() {
			break
		}
	}
	renamed := r.separateNamesakes()
	if err := r.faults.Err(); err != nil {
		return nil, err
	}
	if len(r.entries) == 0 {
		return nil, errors.New("there are no players under the headings")
	}
	r.unusedColumns.Tell(r.Notice, path+": these columns are not used")
	r.unusedRows.Tell(r.Notice, path+": these rows are not players")
	renamed.Tell(r.Notice, path+": students with one name are told apart as")
	r.sharedBots().Tell(r.Notice, path+": these rows run the same command in the same folder")
	return r.entries, nil
}

// headlessTable takes a file with no headings as name, command and folder, but only if its first row can be run.
func (r *reader) headlessTable(head []textfile.Line) *table {
	usual := []string{"name", "command", "folder"}
	for _, separator := range separators {
		r.table = &table{separator, row{cells: usual, raw: usual}, layoutOf(usual, false)}
		for first, err := range rowsOf(strings.NewReader(textfile.Join(head)), separator) {
			if err == nil && r.runs(first) {
				return r.table
			}
			break
		}
	}
	return nil
}

func (r *reader) runs(row row) bool {
	entry, err := r.entry(row)
	return err == nil && r.Runnable != nil && r.Runnable(entry)
}

func (r *reader) take(row row) error {
	switch {
	case row.line < r.header.line && r.runs(row):
		return fmt.Errorf("this player stands above the headings, which are on line %d: move them to the top", r.header.line)
	case row.line < r.header.line:
		if r.cell(row.cells, commandColumn) != "" {
			r.unusedRows.Addf("line %d (above the headings)", row.line)
		}
		return nil
	case row.line == r.header.line || slices.Equal(row.cells, r.header.cells) || r.isUnfilled(row):
		return nil
	case r.underHeadings && r.isSubheading(row):
		r.unusedRows.Addf("line %d (more headings)", row.line)
		return nil
	case r.isTestStudent(row) && r.cell(row.cells, commandColumn) == "":
		r.unusedRows.Addf("line %d (the test student)", row.line)
		return nil
	}
	// Where two sheets were joined, the second may have its columns in another order.
	if listed := layoutOf(row.cells, false); listsPlayers(&listed) {
		r.table, r.underHeadings = &table{r.separator, row, layoutOf(row.cells, true)}, true
		clear(r.unusedPlaces)
		return cmp.Or(row.decoded(), r.doubt)
	}
	r.underHeadings = false
	entry, err := r.entry(row)
	if err = cmp.Or(row.check(r.header), err); err == nil && r.Check != nil {
		err = r.Check(entry)
	}
	if err == nil {
		r.entries = append(r.entries, entry)
		r.ids = append(r.ids, cmp.Or(r.cell(row.cells, idColumn), r.cell(row.cells, loginColumn)))
		r.noteUnusedCells(row)
	}
	return err
}

// used is the places of the cells that make a row's entry.
func (r *reader) used(row row) []int {
	places := append([]int{r.places[commandColumn], r.places[folderColumn], r.places[settingsColumn]}, r.nameParts...)
	if r.name(row.cells) == "" {
		places = append(places, r.places[loginColumn])
	}
	return places
}

func (r *reader) entry(row row) (e Entry, err error) {
	if err := row.decoded(r.used(row)...); err != nil {
		return e, err
	}
	// GitHub Classroom leaves a name empty until its student fills it in.
	if e.Name, err = CleanName(cmp.Or(r.name(row.cells), r.cell(row.cells, loginColumn))); err != nil {
		return e, err
	}
	e.OlderName = r.olderName(row.cells)
	if e.Command = r.cell(row.cells, commandColumn); e.Command == "" || strings.Contains(e.Command, "\n") {
		return e, fmt.Errorf("%s needs a command, on one line", e.Name)
	}
	e.Line, e.Settings, e.Folder = row.line, r.cell(row.cells, settingsColumn), Locate(r.home, r.cell(row.cells, folderColumn))
	return e, nil
}
