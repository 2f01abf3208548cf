package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// CutWord splits off a text's first word. The rest is as typed, less the space around it.
func CutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// Integer reads the whole number given for name. One too large for 64 bits is the largest that fits.
func Integer(name, text string) (int64, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err == nil || errors.Is(err, strconv.ErrRange) && strings.Trim(text[1:], "0123456789") == "":
		return number, nil
	case text == "":
		return 0, fmt.Errorf("%s needs a whole number", name)
	default:
		return 0, fmt.Errorf("%s needs a whole number, not %.80q", name, text)
	}
}
