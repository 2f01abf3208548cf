package enrol

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/textfile"
)

// index gives the rows, or the submissions, that have a key. Nothing has the empty key.
type index[T comparable] map[string][]T

func (x index[T]) add(value T, keys ...string) {
	for _, key := range keys {
		if values := x[key]; key != "" && (len(values) == 0 || values[len(values)-1] != value) {
			x[key] = append(values, value)
		}
	}
}

// idKey keeps punctuation, since ada-q and ada.q are two people. A program may have written the number 7 as 7.0.
func idKey(text string) string {
	key := strings.ToLower(norm.NFKC.String(textfile.OneLine(text)))
	if number := strings.TrimSuffix(key, ".0"); strings.Trim(number, "0123456789") == "" {
		return number
	}
	return key
}

// nameWords are in lower case and without accents or punctuation, which platforms drop from the names of files.
// A letter that could not be decoded stays, so that it matches nothing, and so do the signs of C++ and C#.
func nameWords(name string) []string {
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case isAccent(r) || r == '\'' || r == '’':
			return -1
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("+#\uFFFD", r):
			return unicode.ToLower(unicode.ToUpper(r))
		}
		return ' '
	}, norm.NFKD.String(textfile.OneLine(name))))
	for i, word := range words {
		if last := word[len(word)-1]; '0' <= last && last <= '9' {
			words[i] += "." // Team 1.1 is not Team 11.
		}
	}
	return words
}

// isAccent leaves out the marks of other scripts, which are often vowels.
func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036f' }

// nameKey has no spaces, as in Canvas's names for files.
func nameKey(name string) string { return strings.Join(nameWords(name), "") }

// nameKeys begins a name at each of its words, since the surname may come first or last.
func nameKeys(words []string) (keys []string) {
	const mostWords = 12
	for i := range min(len(words), mostWords) {
		keys = append(keys, strings.Join(slices.Concat(words[i:], words[:i]), ""))
	}
	return keys
}

// groupKey changes a group's name as Moodle does for its folder.
func groupKey(name string) string {
	return textfile.OneLine(strings.Map(func(r rune) rune {
		switch {
		case r == '_':
			return ' '
		case strings.ContainsRune("&<>\"`|':\\/", r):
			return -1
		}
		return r
	}, name))
}

// cutParticipant reads the first cell of a row of Moodle's grading worksheet, in any language: "Participant 123".
func cutParticipant(cell string) (word, number string) {
	const shortestWord = 3
	cell = strings.TrimSpace(cell)
	before := strings.TrimRight(cell, "0123456789")
	word = nameKey(before)
	if utf8.RuneCountInString(word) < shortestWord {
		return "", ""
	}
	return word, cell[len(before):]
}
