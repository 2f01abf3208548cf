package roster

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/foothold/internal/format/textfile"
)

// MaxNameLength is the most characters in a player's name.
const MaxNameLength = 100

// CleanName is the form in which a name is kept and compared.
func CleanName(text string) (string, error) {
	name := textfile.OneLine(text)
	if length := utf8.RuneCountInString(name); length == 0 || length > MaxNameLength {
		return "", fmt.Errorf("a name needs 1 to %d characters", MaxNameLength)
	}
	return name, nil
}

// olderName is empty unless the first release spelt the name otherwise. That had a space for an invisible
// character, and left out a surname that is the same as the given name.
func (l *layout) olderName(cells []string) string {
	spaced := make([]string, len(cells))
	for _, place := range l.nameParts {
		if place < len(cells) {
			spaced[place] = strings.Map(spaceIfInvisible, cells[place])
		}
	}
	name := l.name(spaced)
	if given, surname, _ := strings.Cut(name, " "); given == surname && len(l.nameParts) > 1 {
		name = given
	}
	if name == l.name(cells) {
		return ""
	}
	return name
}

func spaceIfInvisible(r rune) rune {
	if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
		return r
	}
	return ' '
}
