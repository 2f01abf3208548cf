package textfile

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// OneLine makes text one line that is safe to show and comes back from a record unchanged.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToValidUTF8(text, "?")), func(r rune) bool {
		// Joiners are part of Persian spelling, and of emoji.
		return unicode.IsSpace(r) || !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r)
	}), " ")
}
