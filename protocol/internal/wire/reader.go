// Package wire reads and writes the lines of a text protocol.
package wire

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/foothold/internal/lines"
)

// Line is a line of input, without the space around it.
type Line struct {
	Text string
	// TooLong means that Text is only the line's beginning.
	TooLong bool
}

// Read sends the input's lines that are not empty, until they or ctx end, and then closes the channel. A failure
// to read goes to fail first. A read that blocks cannot be interrupted, so it may outlast ctx.
func Read(ctx context.Context, input *lines.Reader, fail func(error)) <-chan Line {
	const keptOfLongLine = 256
	sent := make(chan Line)
	go func() {
		defer close(sent)
		for {
			text, err := input.Next()
			text = bytes.TrimSpace(text)
			switch {
			case errors.Is(err, lines.ErrTooLong):
				text = text[:min(len(text), keptOfLongLine)]
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				fail(fmt.Errorf("cannot read the input: %w", err))
				return
			case len(text) == 0:
				continue
			}
			select {
			case sent <- Line{Text: string(text), TooLong: err != nil}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return sent
}
