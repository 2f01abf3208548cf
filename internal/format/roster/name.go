package roster

import (
	"fmt"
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
