package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
)

// word is one move or command, or why there are no more.
type word struct {
	text string
	err  error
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
		lines := bufio.NewScanner(in)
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
