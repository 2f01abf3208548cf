package textfile

import (
	"iter"
	"strings"
)

// IsBlank tells a line that says nothing: an empty one, a spreadsheet's empty row, or a rule.
func IsBlank(line string) bool { return strings.Trim(line, " \t\n\u00a0,;|\"-:=+`") == "" }

// CutComment cuts a line at the # that begins a comment. One between double quotes does not, nor
// does one that numbers something before a later field, as in "Set #2 ;D1 9".
func CutComment(line string) (text, comment string) {
	if strings.HasPrefix(strings.TrimLeft(line, " \t\""), "#") {
		return "", line // A spreadsheet may have quoted it.
	}
	lastField, quoted := strings.LastIndexByte(line, ';'), false
	for i := range len(line) {
		switch {
		case line[i] == '"':
			quoted = !quoted
		case line[i] == '#' && !quoted && (i > lastField || line[i+1]-'0' > 9):
			return line[:i], line[i:]
		}
	}
	return line, ""
}

// Fields splits a line at each of the ASCII separators that is not between double quotes.
func Fields(line, separators string) iter.Seq[string] {
	return func(yield func(string) bool) {
		from, quoted := 0, false
		for i := range len(line) {
			if line[i] == '"' {
				quoted = !quoted
			} else if !quoted && strings.IndexByte(separators, line[i]) >= 0 {
				if !yield(line[from:i]) {
					return
				}
				from = i + 1
			}
		}
		yield(line[from:])
	}
}
