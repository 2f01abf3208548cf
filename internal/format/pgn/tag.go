package pgn

import (
	"strings"
	"unicode"
)

// cutTag reads [Name "value"] from the start of text.
func cutTag(text string) (tag Tag, rest string, ok bool) {
	text = strings.TrimLeft(text[1:], " \t")
	end := 0
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	quoted, ok := strings.CutPrefix(strings.TrimLeftFunc(text[end:], unicode.IsSpace), `"`)
	if !ok || end == 0 {
		return Tag{}, "", false
	}
	value, after := cutString(quoted)
	if rest, ok = strings.CutPrefix(strings.TrimLeft(after, " \t"), "]"); ok {
		return Tag{text[:end], value}, rest, true
	}
	// Cute Games and people escape no quotes. A second tag in the value means a torn line.
	if value, ok = strings.CutSuffix(quoted, `"]`); ok && !strings.Contains(value, opening) {
		return Tag{text[:end], value}, "", true
	}
	return Tag{}, "", false
}

// cutString reads up to a closing quote. A backslash before anything but a
// quote or a backslash is itself, as in a Windows path that nobody escaped.
func cutString(text string) (value, rest string) {
	var unescaped []byte
	from := 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '"' && from == 0:
			return text[:i], text[i+1:]
		case text[i] == '"':
			return string(append(unescaped, text[from:i]...)), text[i+1:]
		case text[i] == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\'):
			unescaped = append(unescaped, text[from:i]...)
			i++
			from = i
		}
	}
	return "", ""
}

func isNameByte(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 || b == '_' }
