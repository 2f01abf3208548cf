package textfile

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// controlSequence is a terminal's code, such as the one for a colour.
var controlSequence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`) })

// OneLine makes text one line that is safe to show and comes back from a record unchanged.
// It keeps the words as a person saw them, with no colour codes or invisible characters.
func OneLine(text string) string {
	if strings.Contains(text, "\x1b") {
		text = controlSequence().ReplaceAllString(text, "")
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsGraphic(r), unicode.Is(unicode.Join_Control, r): // Persian and emoji need joiners.
			return r
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return ' '
	}, strings.ToValidUTF8(text, "?"))
	return strings.Join(strings.Fields(norm.NFC.String(text)), " ")
}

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
