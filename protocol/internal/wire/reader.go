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

// Read sends r's lines until they or ctx end, and then closes the channel. A
// failure to read goes to fail first. A read that blocks cannot be interrupted,
// so it may outlast ctx.
func Read(ctx context.Context, r io.Reader, fail func(error)) <-chan Line {
	lines := make(chan Line)
	go func() {
		defer close(lines)
		input, err := decoded(bufio.NewReader(r))
		for err == nil {
			var line Line
			if line, err = readLine(input); line == (Line{}) {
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

// decoded reads a script that Windows saved as UTF-16. It judges only by the
// bytes that have arrived, since waiting for more could stall a conversation.
func decoded(input *bufio.Reader) (*bufio.Reader, error) {
	if _, err := input.Peek(1); err != nil {
		return input, err
	}
	head, _ := input.Peek(min(4, input.Buffered()))
	if len(head) < 4 {
		return input, nil
	}
	// A mark alone could be a line of noise, which must not garble the lines after it.
	littleEndian := string(head[:2]) == "\xff\xfe" && head[2] != 0 && head[3] == 0
	bigEndian := string(head[:2]) == "\xfe\xff" && head[2] == 0 && head[3] != 0
	if !littleEndian && !bigEndian {
		return input, nil
	}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	return bufio.NewReader(utf16.NewDecoder().Reader(input)), nil
}

func readLine(input *bufio.Reader) (Line, error) {
	const keptOfLongLine = 256
	var text []byte
	err := bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		if part, err = input.ReadSlice('\n'); len(text) <= MaxLine+len("\r\n") {
			text = append(text, part...)
		}
	}
	text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r"))
	line := Line{strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff")), len(text) > MaxLine}
	if line.TooLong {
		line.Text = line.Text[:min(len(line.Text), keptOfLongLine)]
	}
	// A short text must not keep a long line's memory alive.
	line.Text = strings.Clone(line.Text)
	return line, err
}
