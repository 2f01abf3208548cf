package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// word is one move or command, or why there are no more. A line without any gives an empty one.
type word struct {
	text string
	err  error
}

// decoded turns UTF-16, as PowerShell saves it, into UTF-8. Other input is not
// read ahead to learn its encoding, since it may be waiting for our answer.
func decoded(in io.Reader) io.Reader {
	buffered := bufio.NewReader(in)
	if first, _ := buffered.Peek(1); len(first) == 0 || first[0] < 0xfe {
		return buffered
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
}

// readWords reads on a goroutine of its own, since Ctrl-C does not end a read.
func readWords(ctx context.Context, in io.Reader) <-chan word {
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
		lines := bufio.NewScanner(decoded(in))
		for lines.Scan() {
			for _, text := range wordsOf(lines.Text()) {
				if !send(word{text: text}) {
					return
				}
			}
		}
		send(word{err: whyEnded(lines.Err())})
	}()
	return words
}

// wordsOf leaves out a byte-order mark, a comment from # on, and the punctuation and numbers of a list of moves.
func wordsOf(line string) (words []string) {
	line, _, _ = strings.Cut(strings.TrimPrefix(line, "\ufeff"), "#")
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

func whyEnded(err error) error {
	switch {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("cannot read the moves: a line is over %d KiB", bufio.MaxScanTokenSize>>10)
	default:
		return fmt.Errorf("cannot read the moves: %w", err)
	}
}
