package roster

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// The limits of one sheet.
const (
	maxRows    = 100_000
	maxColumns = 5_000
)

const commentMark = "# "

type row struct {
	line int
	// cells are trimmed, and leave out the empty ones that end the row. raw are as they were written.
	cells, raw []string
	// unclosed is set if a stray quote has run a cell on to later lines.
	unclosed bool
}

// rowsOf leaves out comments and empty rows.
func rowsOf(text io.Reader, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		var source bytes.Buffer
		lines := bufio.NewReader(io.TeeReader(text, &source))
		reader := csv.NewReader(lines) // It takes this buffer for its own, so that comments can be skipped between rows.
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		for count, skipped, offset := 0, 0, int64(0); ; {
			comment, err := cutComment(lines)
			if err == nil && comment != "" {
				source.Next(len(comment))
				skipped++
				continue
			}
			var raw []string
			if err == nil {
				raw, err = reader.Read()
			}
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(row{}, err)
				return
			}
			written := source.Next(int(reader.InputOffset() - offset))
			offset = reader.InputOffset()
			r := row{raw: raw, cells: trimmed(raw)}
			r.line, _ = reader.FieldPos(0)
			if r.line, r.unclosed = r.line+skipped, unclosed(written, separator); r.isRemark() && !r.unclosed {
				continue
			}
			if count++; count > maxRows || len(r.cells) > maxColumns {
				err = fmt.Errorf("line %d: a sheet can have at most %d rows of %d cells", r.line, maxRows, maxColumns)
			}
			if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

// cutComment takes the next line if it is a comment or is empty. As CSV, a quote in a comment could swallow the rows after it.
func cutComment(lines *bufio.Reader) (string, error) {
	start, err := lines.Peek(len(commentMark))
	if len(start) == 0 {
		return "", err
	}
	if start[0] != '\n' && string(start) != commentMark {
		return "", nil
	}
	return lines.ReadString('\n')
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

// isRemark tells an empty row, a comment, and the rule under a table's headings.
func (r row) isRemark() bool {
	hasText := slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, "-:=+ ") != "" })
	return !hasText || strings.HasPrefix(r.cells[0], commentMark) || textfile.IsFence(r.cells[0])
}

// unclosed reports whether a row spans lines without being strict CSV, as a cell with line breaks is.
func unclosed(written []byte, separator rune) bool {
	if !bytes.Contains(bytes.TrimSpace(written), []byte("\n")) {
		return false
	}
	strict := csv.NewReader(bytes.NewReader(written))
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
		return fmt.Errorf("it has %d cells under %d headings: put quotes around a cell that holds the separator", len(r.cells), len(header.raw))
	}
	return nil
}

// decoded finds a cell that could not be decoded, among those at the given places or else among all.
func (r row) decoded(places ...int) error {
	for i, cell := range r.cells {
		if err := textfile.Check(cell); err != nil && (places == nil || slices.Contains(places, i)) {
			return err
		}
	}
	return nil
}
