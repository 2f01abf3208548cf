package openings

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

var (
	braces = regexp.MustCompile(`\{[^{}]*\}`)
	// epdField ends a column of an .epd line: a perft count, or any name with a quoted value.
	epdField = regexp.MustCompile(`(?i)(?:^|\s)(?:d\d+\s+\d+|\w+\s+"[^"]*")\s*$`)
)

// word is one word of a line, without the number or the signs that may stand around a move.
type word struct {
	text string // in lower case
	// written is for messages.
	written string
	// beginsColumn is set after a separator, and inField in a field of an .epd line.
	beginsColumn, inField bool
}

type words []word

func (w words) String() string {
	var text []string
	for _, word := range w {
		text = append(text, word.written)
	}
	return strings.Join(text, " ")
}

// maxWords is several times the words of the longest game. A line's later words cannot be part of an opening.
const maxWords = 2000

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;"'|“”‘’`, r)
}

// wordsOf reuses the memory of an earlier line's words.
func wordsOf(line string, earlier words) words {
	found := earlier[:0]
	if strings.Contains(line, "{") {
		line = braces.ReplaceAllString(line, " ")
	}
	isEPD := strings.Contains(line, "/") && strings.Contains(line, ";")
	for column := range textfile.Fields(line, ",;\t|") {
		field := len(column)
		if isEPD {
			if at := epdField.FindStringIndex(column); at != nil {
				field = at[0]
			}
		}
		if found = found.with(column[:field], false).with(column[field:], true); len(found) == maxWords {
			break
		}
	}
	return found
}

// with adds the words of one column.
func (w words) with(column string, inField bool) words {
	begins := true
	for written := range strings.FieldsFuncSeq(column, isSeparator) {
		text := strings.ToLower(strings.TrimRight(withoutMoveNumber(written), "!?"))
		if text == "--" || text == "z0" {
			text = position.Pass.String()
		}
		if len(w) == maxWords {
			break
		}
		if strings.Trim(text, "-:=") != "" && text != "*" {
			w, begins = append(w, word{text, written, begins, inField}), false
		}
	}
	return w
}

// withoutMoveNumber takes the "1." or "1..." from the start of a word, but leaves a number such as 0.5.
func withoutMoveNumber(text string) string {
	afterDigits := strings.TrimLeft(text, "0123456789")
	rest := strings.TrimLeft(afterDigits, ".…")
	if rest == afterDigits || rest != "" && isNumber(rest) {
		return text
	}
	return rest
}

func isNumber(text string) bool { return text != "0000" && strings.Trim(text, "0123456789") == "" }

func (w word) isMove() bool {
	return !w.inField && (len(w.text) == 2 && w.text[0]-'a' < 26 && w.text[1]-'0' < 10 || w.text == "pass" || w.text == "0000")
}

// isFEN takes a FEN with faults too, so that they are named, but not a date.
func (w word) isFEN() bool {
	return strings.Count(w.text, "/") >= 2 && strings.Trim(w.text, "0123456789/") != "" && strings.ContainsAny(w.text[:1], "rbg0123456789") ||
		strings.Count(w.text, "/") >= position.MinSize-1 && !strings.ContainsAny(w.text, ":.")
}

func (w word) beginsOpening() bool { return w.isMove() || w.isFEN() || w.text == "startpos" }

// resemblesMove tells a slip of the hand, such as a44 or 5a, from a remark.
func (w word) resemblesMove() bool {
	return w.isMove() || !w.inField && utf8.RuneCountInString(w.text) <= 4 &&
		strings.ContainsFunc(w.text, unicode.IsLetter) && strings.ContainsFunc(w.text, unicode.IsDigit)
}

// isTitle is asked of a line that is no opening, before the first that is. A title may hold "Q1" or a date.
func isTitle(line words) bool {
	return !line[0].resemblesMove() && !slices.ContainsFunc(line, func(w word) bool {
		_, err := position.ParseMove(w.text)
		return err == nil || w.isFEN() || w.text == "startpos"
	})
}
