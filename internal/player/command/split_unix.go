//go:build unix

package command

import (
	"errors"
	"strings"
)

// splitWords follows the quoting rules of the POSIX shell, and expands nothing.
func splitWords(command string) (words []string, err error) {
	var word []byte
	var quote byte
	inWord := false
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case quote != 0 && c == quote:
			quote = 0
		case c == '\\' && quote != '\'' && i+1 < len(command) && (quote == 0 || strings.IndexByte("$`\"\\\n", command[i+1]) >= 0):
			if i++; command[i] != '\n' {
				word, inWord = append(word, command[i]), true
			}
		case quote != 0:
			word = append(word, c)
		case c == '"' || c == '\'':
			quote, inWord = c, true
		case strings.IndexByte(";&|<>()`", c) >= 0:
			return nil, errors.New("no shell runs it, so ; & | < > ` and brackets need quotes, a script or sh -c '…'")
		case strings.IndexByte(" \t\r\n", c) < 0:
			word, inWord = append(word, c), true
		case inWord:
			words, word, inWord = append(words, string(word)), nil, false
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote is never closed")
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, nil
}

// Join quotes words so that [Split] gives them back.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
