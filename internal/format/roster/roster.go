// Package roster reads a list of players from a spreadsheet's CSV.
package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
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
}

// Options let the caller, who knows what a command means, judge the rows. Any may be nil.
type Options struct {
	// Check finds a fault in a row, which is reported with its line.
	Check func(Entry) error
	// Runnable tells whether the first row of a file with no headings is a player.
	Runnable func(Entry) bool
}

type row struct {
	line  int
	cells []string
	// width also counts the empty cells at its end.
	width int
	// unclosed is set if a stray quote has run a cell on to later lines.
	unclosed bool
}

// Read reads players from a spreadsheet's CSV. Folders are relative to the file.
func Read(path string, options Options) ([]Entry, error) {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	players, err := parseRoster(text, path, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return players, nil
}

func parseRoster(text, path string, options Options) ([]Entry, error) {
	header, rows := findTable(text, filepath.Dir(path), options.Runnable)
	if header.cells == nil {
		return nil, errors.New("no row has the headings name and command: begin with the row name,command,folder")
	}
	columns := layoutOf(header.cells)
	var players []Entry
	var faults textfile.LineFaults
	lineOf := map[string]int{}
	for _, r := range rows {
		if slices.Equal(r.cells, header.cells) || columns.onlyNumbers(r.cells) {
			continue
		}
		p, err := columns.player(r.cells, filepath.Dir(path))
		if r.unclosed {
			err = errors.New("a cell's opening quote is never closed")
		} else if len(r.cells) > header.width {
			err = fmt.Errorf("it has %d cells under %d headings: put quotes around a cell that holds the separator", len(r.cells), header.width)
		} else if first := lineOf[p.Name]; err == nil && first > 0 {
			err = fmt.Errorf("the name %q is also on line %d", p.Name, first)
		} else if err == nil && options.Check != nil {
			err = options.Check(p)
		}
		faults.Add(r.line, err)
		p.Line, lineOf[p.Name] = r.line, r.line
		players = append(players, p)
	}
	if len(players) == 0 {
		return nil, errors.New("there are no players under the headings")
	}
	return players, faults.Err()
}

// findTable tries each separator until a row reads as headings. A file with none
// is taken as name, command and folder, but only if its first row can be run.
func findTable(text, home string, runnable func(Entry) bool) (header row, rows []row) {
	for _, separator := range ",;\t|" {
		all := splitRows(text, separator)
		for i, r := range all {
			if columns := layoutOf(r.cells); columns[nameColumn] >= 0 && columns[commandColumn] >= 0 {
				return r, all[i+1:]
			}
		}
		if usual := []string{"name", "command", "folder"}; header.cells == nil && len(all) > 0 {
			if p, err := layoutOf(usual).player(all[0].cells, home); err == nil && runnable != nil && runnable(p) {
				header, rows = row{cells: usual, width: len(usual)}, all
			}
		}
	}
	return header, rows
}

// splitRows leaves out comments, empty rows and the empty cells that end a row.
func splitRows(text string, separator rune) []row {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	var rows []row
	for {
		from := reader.InputOffset()
		cells, err := reader.Read()
		if err != nil { // With lazy quotes and free widths, only the end.
			return rows
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		width := len(cells)
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 && !strings.HasPrefix(cells[0], "# ") && !textfile.IsFence(cells[0]) {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line, cells, width, unclosed(text[from:reader.InputOffset()], separator)})
		}
	}
}

// unclosed reports whether a row spans lines without being strict CSV, as a cell with line breaks is.
func unclosed(source string, separator rune) bool {
	strict := csv.NewReader(strings.NewReader(source))
	strict.Comma = separator
	_, err := strict.Read()
	return err != nil && strings.Contains(strings.TrimSpace(source), "\n")
}

// onlyNumbers tells a row that was numbered in advance and never filled in.
func (l layout) onlyNumbers(cells []string) bool {
	return len(cells) == 1 && !slices.Contains(l[:], 0) && isNumber(strings.TrimSuffix(cells[0], "."))
}

// fullName adds a surname from a column of its own, unless the name has it already.
func fullName(name, surname string) string {
	if strings.Contains(" "+name+" ", " "+surname+" ") {
		return name
	}
	return name + " " + surname
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func (l layout) player(cells []string, home string) (p Entry, err error) {
	cell := func(c column) string {
		if l[c] < 0 || l[c] >= len(cells) {
			return ""
		}
		return strings.ReplaceAll(cells[l[c]], "\u00a0", " ")
	}
	if p.Name, err = CleanName(fullName(cell(nameColumn), cell(surnameColumn))); err != nil {
		return p, err
	}
	if p.Command = cell(commandColumn); p.Command == "" || strings.Contains(p.Command, "\n") {
		return p, fmt.Errorf("%s needs a command, on one line", p.Name)
	}
	p.Settings, p.Folder = cell(settingsColumn), Locate(home, cell(folderColumn))
	return p, nil
}

// Locate is the path of a folder that a roster in the folder home names. A leading ~/ is left as it is.
func Locate(home, folder string) string {
	folder = strings.ReplaceAll(folder, `\`, "/")
	if filepath.IsAbs(folder) || strings.HasPrefix(folder, "~/") {
		return filepath.FromSlash(folder)
	}
	return filepath.Join(home, folder)
}
