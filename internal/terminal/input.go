package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// word is one move or command, or why there are no more.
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
// It leaves out a byte-order mark, and a script's comments from # to the end of the line.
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
			line, _, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "\ufeff"), "#")
			for text := range strings.FieldsSeq(line) {
				if !send(word{text: text}) {
					return
				}
			}
		}
		if err := lines.Err(); err != nil {
			send(word{err: fmt.Errorf("cannot read the moves: %w", err)})
			return
		}
		send(word{err: io.EOF})
	}()
	return words
}
