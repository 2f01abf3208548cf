// Package wire reads and writes the lines of a text protocol.
package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the bytes in the longest line, without its ending.
const MaxLine = 1 << 20

// ErrTooLong refuses a line of more than [MaxLine] bytes.
var ErrTooLong = errors.New("the line is too long: the most is 1 MiB")

// Line is a line of input, without space or a byte-order mark around it.
type Line struct {
	Text string
	// TooLong means that Text is only the line's beginning.
	TooLong bool
}

// Read sends r's lines, which end at any byte of endings, until they or ctx end, and
// then closes the channel. A failure to read goes to fail first. A read that
// blocks cannot be interrupted, so it may outlast ctx.
func Read(ctx context.Context, r io.Reader, endings string, fail func(error)) <-chan Line {
	lines := make(chan Line)
	go func() {
		defer close(lines)
		input, err := decoded(bufio.NewReader(r))
		for err == nil {
			var line Line
			if line, err = readLine(input, endings); line == (Line{}) {
				continue
			}
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			fail(fmt.Errorf("cannot read the input: %w", err))
		}
	}()
	return lines
}

// decoded follows a byte-order mark, such as that of a script which Windows saved as UTF-16.
func decoded(input *bufio.Reader) (*bufio.Reader, error) {
	// BOMOverride waits for three bytes, and a person who has typed "d" is waiting for us.
	const lowestMarkByte = 0xef
	if first, err := input.Peek(1); err != nil || first[0] < lowestMarkByte {
		return input, err
	}
	return bufio.NewReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop))), nil
}

// Text is a line without the space around it. Scripts that were joined have a byte-order mark
// at each join, and some runtimes write one before their first output, so that goes too.
func Text(line []byte) string { return strings.TrimSpace(strings.TrimPrefix(string(line), "\uFEFF")) }

func readLine(input *bufio.Reader, endings string) (Line, error) {
	const keptOfLongLine = 256
	var text []byte
	var err error
	for ended := false; !ended; {
		if _, err = input.Peek(1); err != nil {
			break
		}
		// Neither Peek nor Discard can fail within what is buffered.
		part, _ := input.Peek(input.Buffered())
		taken := len(part)
		if end := bytes.IndexAny(part, endings); end >= 0 {
			part, taken, ended = part[:end], end+1, true
		}
		if len(text) <= MaxLine+len("\r") {
			text = append(text, part...)
		}
		_, _ = input.Discard(taken)
	}
	text = bytes.TrimSuffix(text, []byte("\r"))
	line := Line{Text(text), len(text) > MaxLine}
	if line.TooLong {
		line.Text = line.Text[:min(len(line.Text), keptOfLongLine)]
	}
	// A short text must not keep a long line's memory alive.
	line.Text = strings.Clone(line.Text)
	return line, err
}
