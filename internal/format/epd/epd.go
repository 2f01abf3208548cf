// Package epd reads suites of positions with known answers. Each line is a FEN
// and its fields, such as "r3/4/4/3b r ;D1 2 ;margin 0 ;best a3 b4".
package epd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// Entry is one line of a suite.
type Entry struct {
	// Line counts from 1.
	Line     int
	Position position.Position
	Fields   []Field
	// Hidden is a comment that looks like more fields, or else empty.
	Hidden string
}

// Field is a name, in lower case, and the words after it.
type Field struct {
	Name  string
	Words []string
}

// Words is the value of the first field with a lower-case name, and whether there is one.
func (e Entry) Words(name string) ([]string, bool) {
	for _, field := range e.Fields {
		if field.Name == name {
			return field.Words, true
		}
	}
	return nil, false
}

// Int is the value of a field that must hold one whole number.
func (e Entry) Int(name string) (int, error) {
	words, _ := e.Words(name)
	return Field{name, words}.int()
}

func (f Field) int() (int, error) {
	text := strings.Join(f.Words, " ")
	number, err := strconv.Atoi(strings.Replace(text, "−", "-", 1))
	if err != nil {
		return 0, fmt.Errorf("needs a whole number, not %.80q", text)
	}
	return number, nil
}

// Unchecked tells notice what a suite says that a check of some of its fields leaves out.
func Unchecked(entries []Entry, checked func(Field) bool, notice func(string)) {
	var fields, lines, comments textfile.Mentions
	named := map[string]bool{}
	for _, entry := range entries {
		for _, field := range entry.Fields {
			if !checked(field) && !named[field.Name] {
				named[field.Name] = true
				fields.Addf("%.40q (first on line %d)", ";"+field.Name, entry.Line)
			}
		}
		if !slices.ContainsFunc(entry.Fields, checked) {
			lines.Addf("%d", entry.Line)
		}
		if entry.Hidden != "" {
			comments.Addf("%.40q (line %d)", entry.Hidden, entry.Line)
		}
	}
	fields.Tell(notice, "these fields are not checked")
	comments.Tell(notice, "these fields are in comments, and are not checked")
	lines.Tell(notice, "these lines have nothing to check")
}
