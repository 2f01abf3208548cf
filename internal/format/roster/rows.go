package roster

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

const commentMark = "# "

type row struct {
	line int
	// cells are trimmed, and leave out the empty ones that end the row. raw are as they were written.
	cells, raw []string
	// unclosed is set if a stray quote has run a cell on to later lines.
	unclosed bool
}

// rowsOf leaves out comments and blank lines.
func rowsOf(text string, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		buffer := bufio.NewReader(nil)
		for line, rest := 1, text; rest != ""; {
			written := rest[:strings.IndexByte(rest, '\n')+1]
			// A comment is never read as CSV, where a quote in it could swallow the rows after it.
			if !strings.HasPrefix(written, commentMark) && !textfile.IsBlank(written) {
				buffer.Reset(strings.NewReader(rest))
				reader := csv.NewReader(buffer)
				reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
				raw, _ := reader.Read() // With lazy quotes, any text is a row.
				written = rest[:reader.InputOffset()]
				r := row{line, trimmed(raw), raw, unclosed(written, separator)}
				isRemark := len(r.cells) == 0 || strings.HasPrefix(r.cells[0], commentMark)
				if (r.unclosed || !isRemark) && !yield(r) {
					return
				}
			}
			line, rest = line+strings.Count(written, "\n"), rest[len(written):]
		}
	}
}

func trimmed(raw []string) []string {
	cells := make([]string, len(raw))
	for i, cell := range raw {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// unclosed reports whether a row spans lines without being strict CSV, as a cell with line breaks is.
func unclosed(written string, separator rune) bool {
	if !strings.Contains(strings.TrimSpace(written), "\n") {
		return false
	}
	strict := csv.NewReader(strings.NewReader(written))
	strict.Comma = separator
	_, err := strict.Read()
	return err != nil
}

// check finds a row that cannot be read under its headings.
func (r row) check(header row) error {
	switch {
	case r.unclosed:
		return errors.New("a cell's opening quote is never closed")
	case len(r.cells) > len(header.raw):
		return fmt.Errorf("it has %d cells under %d headings: put quotes around a cell that holds the separator",
			len(r.cells), len(header.raw))
	}
	return nil
}

// decoded finds a cell that could not be decoded, among those at the given places or else among all.
func (r row) decoded(places ...int) error {
	for i, cell := range r.cells {
		err := textfile.Check(cell)
		if err != nil && (places == nil || slices.Contains(places, i)) {
			return err
		}
	}
	return nil
}

func (r row) has(texts ...string) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return slices.Contains(texts, strings.ToLower(cell)) })
}
