// Package roster reads a list of players, or a learning platform's gradebook, from a spreadsheet's CSV.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/format/textfile"
)

// MaxNameLength is the most characters in a player's name.
const MaxNameLength = 100

// Entry is one player's row.
type Entry struct {
	Line int
	// Command and Settings are as they were typed.
	Name, Command, Settings string
	Folder                  string
	// ID tells two players of one name apart. It may be empty.
	ID string
}

// Options let the caller, who knows what a command means, judge the rows. Any may be nil.
type Options struct {
	Encoding textfile.Encoding
	// Check finds a fault in a row, which is reported with its line.
	Check func(Entry) error
	// Runnable tells a player from a title, in a row above the headings.
	Runnable func(Entry) bool
	// Notice is told what the file holds that was not used, and of rows that run the same bot.
	Notice func(string)
}

// Read reads players from a spreadsheet's CSV. Folders are relative to the file.
func Read(path string, options Options) ([]Entry, error) {
	return textfile.Parse(path, func(r io.Reader) ([]Entry, error) { return parse(r, path, options) })
}

func parse(source io.Reader, path string, options Options) ([]Entry, error) {
	text, err := textfile.ReadAll(source, options.Encoding)
	if err != nil {
		return nil, err
	}
	s := findHeadings(text, judgeHeadings)
	if s == nil {
		return nil, noHeadings(text, "no row has the headings name and command: begin with the row name,command,folder")
	}
	if s.doubt != nil {
		return nil, &textfile.LineError{Line: s.header.line, Err: s.doubt}
	}
	if err := s.read(text); err != nil {
		return nil, err
	}
	var faults textfile.LineFaults
	entries := s.entries(filepath.Dir(path), options, &faults)
	renamed := separateNamesakes(entries, &faults)
	if err := faults.Err(); err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, errors.New("there are no players under the headings")
	}
	s.unusedColumns().Tell(options.Notice, path+": these columns are not used")
	s.skipped.Tell(options.Notice, path+": these rows are not players")
	renamed.Tell(options.Notice, path+": students with one name are told apart as")
	sharedBots(entries).Tell(options.Notice, path+": these rows run the same command in the same folder")
	return entries, nil
}

// judgeHeadings prefers a row of several cells to a title, and listed headings to keywords.
func judgeHeadings(r row) (layout, []int) {
	suffices := func(l layout) bool { return l.nameParts != nil && l.has(commandColumn) }
	found := layoutOf(r.cells, true)
	if !suffices(found) {
		return found, nil
	}
	return found, []int{unless(len(r.cells) > 1), unless(suffices(layoutOf(r.cells, false))), r.line, -len(r.cells)}
}

func (s *sheet) entries(home string, options Options, faults *textfile.LineFaults) (entries []Entry) {
	for _, r := range s.above {
		entry, err := s.entry(r, home)
		if err == nil && options.Runnable != nil && options.Runnable(entry) {
			faults.Add(r.line, s.aboveHeadings("player"))
		} else if s.cell(r.cells, commandColumn) != "" {
			s.skipped.Addf("line %d (above the headings)", r.line)
		}
	}
	for _, r := range s.people {
		entry, err := s.entry(r, home)
		err = cmp.Or(r.check(s.header), err)
		if err == nil && options.Check != nil {
			err = options.Check(entry)
		}
		if err == nil {
			entries = append(entries, entry)
		} else if faults.Add(r.line, err) {
			break
		}
	}
	return entries
}

func (s *sheet) aboveHeadings(what string) error {
	return fmt.Errorf("this %s stands above the headings, which are on line %d: move them to the top",
		what, s.header.line)
}

func (s *sheet) entry(r row, home string) (Entry, error) {
	cell := func(c column) string { return s.cell(r.cells, c) }
	// GitHub Classroom leaves a name empty until its student fills it in.
	name, err := CleanName(cmp.Or(s.name(r.cells), cell(loginColumn)))
	if err := cmp.Or(r.decoded(s.used(r)...), err); err != nil {
		return Entry{}, err
	}
	if cell(commandColumn) == "" || strings.Contains(cell(commandColumn), "\n") {
		return Entry{}, fmt.Errorf("%s needs a command, on one line", name)
	}
	return Entry{
		Line: r.line, Name: name, Command: cell(commandColumn), Settings: cell(settingsColumn),
		Folder: Locate(home, cell(folderColumn)), ID: cmp.Or(cell(idColumn), cell(loginColumn)),
	}, nil
}

// CleanName is the form in which a name is kept and compared.
func CleanName(text string) (string, error) {
	name := textfile.OneLine(text)
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return "", fmt.Errorf("a name needs 1 to %d characters", MaxNameLength)
	}
	return name, nil
}

// Locate is the path of a folder that a roster in the folder home names. A leading ~/ is left as it is.
func Locate(home, folder string) string {
	folder = strings.ReplaceAll(folder, `\`, "/")
	switch {
	case strings.HasPrefix(folder, "~/"):
		return filepath.FromSlash(folder)
	case filepath.IsAbs(folder):
		return folders.OnDisk(filepath.FromSlash(folder))
	}
	return folders.OnDisk(filepath.Join(home, folder))
}
