package textfile

import (
	"strings"
	"unicode"
)

// Printable keeps someone else's text from moving a terminal's cursor or reordering its line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
