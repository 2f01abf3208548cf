package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// word is one move or command, or why there are no more. A line without any gives an empty one.
type word struct {
	text string
	err  error
}

// readWords reads on a goroutine of its own, since Ctrl-C does not end a read.
func readWords(ctx context.Context, in io.Reader, encoding textfile.Encoding) <-chan word {
	words := make(chan word)
	send := func(w word) bool {
		select {
		case words <- w:
			return true
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		lines := textfile.NewReader(in)
		lines.Encoding = encoding
		line, err := lines.Line()
		for ; err == nil; line, err = lines.Line() {
			for _, text := range wordsOf(string(line)) {
				if !send(word{text: text}) {
					return
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			err = fmt.Errorf("cannot read the moves: %w", err)
		}
		send(word{err: err})
	}()
	return words
}

// wordsOf leaves out a comment from # on, and the punctuation and numbers of a list of moves.
func wordsOf(line string) (words []string) {
	line, _, _ = strings.Cut(line, "#")
	for text := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(line)) {
		if number, rest, ok := strings.Cut(text, "."); ok && number != "" && strings.Trim(number, "0123456789") == "" {
			text = strings.TrimLeft(rest, ".")
		}
		if text != "" {
			words = append(words, text)
		}
	}
	if words == nil {
		return []string{""}
	}
	return words
}
