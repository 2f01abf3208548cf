// Package textfile reads text as people really save it, and yields UTF-8 lines.
//
// It takes UTF-8, UTF-16 and UTF-32, byte-order marks, lines that end in LF,
// CRLF or a bare CR, and the code pages 1254 (Turkish), 1251 and 866 (Russian).
// A code page is used only when the text reads as words in that one alone;
// otherwise the line is refused, never guessed at.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"
)

const (
	// MaxLine is the longest line, in bytes. A longer one is skipped without being held.
	MaxLine = 1 << 20
	// MaxFile is the most that ReadAll and ReadFile take, in bytes. A Reader has no such limit.
	MaxFile = 64 << 20

	// lookahead is how much text can be consulted to settle a code page.
	lookahead = 64 << 10
)

// LineError is a line that cannot be read. The lines after it still can be.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

var (
	errLongLine = fmt.Errorf("it is longer than the limit of %d MiB", MaxLine>>20)
	errNotText  = errors.New("it holds zero bytes, so it is not text")
)

// Reader yields a stream's lines, in bounded memory.
type Reader struct {
	raw     io.Reader
	in      *bufio.Reader // nil until the first line is asked for
	line    []byte
	number  int
	afterCR bool
	offset  int64
	err     error

	page *codePage // the last one used
	// nearby is the pages that suit the text up to the offset nearbyEnd.
	nearby    []*codePage
	nearbyEnd int64
}

// NewReader reads nothing until [Reader.Line] is called.
func NewReader(r io.Reader) *Reader { return &Reader{raw: r} }

// Number is the number of the line last returned, from 1.
func (r *Reader) Number() int { return r.number }

// Line is the next line as UTF-8, without its ending, valid until the next call.
// After a *[LineError] reading can go on. Any other error is final, and is
// [io.EOF] after the last line.
func (r *Reader) Line() ([]byte, error) {
	if r.in == nil && r.err == nil {
		r.in, r.err = unicodeStream(r.raw)
	}
	if r.err != nil {
		return nil, r.err
	}
	length := r.gather()
	if r.err != nil && (length == 0 || !errors.Is(r.err, io.EOF)) {
		return nil, r.err
	}
	r.number++
	if length > MaxLine {
		return nil, &LineError{r.number, errLongLine}
	}
	line, err := r.decode(r.line)
	if err != nil {
		return nil, &LineError{r.number, err}
	}
	return line, nil
}

// gather reads up to the next line ending into r.line, and returns the line's true length.
func (r *Reader) gather() (length int) {
	r.line = r.line[:0]
	for {
		if _, r.err = r.in.Peek(1); r.err != nil {
			return length
		}
		chunk := r.buffered()
		if r.afterCR && chunk[0] == '\n' {
			r.afterCR = false
			r.skip(1)
			continue
		}
		end := lineEnd(chunk)
		if length += end; length <= MaxLine {
			r.line = append(r.line, chunk[:end]...)
		}
		r.afterCR = end < len(chunk) && chunk[end] == '\r'
		r.skip(min(end+1, len(chunk)))
		if end < len(chunk) {
			return length
		}
	}
}

func lineEnd(chunk []byte) int {
	for i, b := range chunk {
		if b == '\n' || b == '\r' {
			return i
		}
	}
	return len(chunk)
}

// Neither Peek nor Discard can fail within what is buffered.
func (r *Reader) buffered() []byte { chunk, _ := r.in.Peek(r.in.Buffered()); return chunk }
func (r *Reader) skip(n int)       { _, _ = r.in.Discard(n); r.offset += int64(n) }

func (r *Reader) decode(line []byte) ([]byte, error) {
	// Joined files have a mark at each join, and DOS ended a file with Ctrl-Z.
	for bytes.HasPrefix(line, utf8Mark) {
		line = line[len(utf8Mark):]
	}
	line = bytes.TrimSuffix(line, []byte{0x1a})
	if text := bytes.TrimRight(line, "\x00"); len(text) > 0 {
		line = text // Fixed-width exports pad with zeros.
	}
	if bytes.IndexByte(line, 0) >= 0 {
		return nil, errNotText
	}
	if utf8.Valid(line) {
		return line, nil
	}
	if r.page == nil || !r.page.suits(line) {
		page, err := r.chooseCodePage(line)
		if err != nil {
			return nil, err
		}
		r.page = page
	}
	return r.page.decode(line), nil
}

// ReadAll is a whole stream as UTF-8, with "\n" after every line.
// It stops at the first line that cannot be read.
func ReadAll(r io.Reader) (string, error) {
	limited := &io.LimitedReader{R: r, N: MaxFile + 1}
	lines := NewReader(limited)
	var text strings.Builder
	for {
		line, err := lines.Line()
		switch {
		case limited.N == 0:
			return "", fmt.Errorf("it is larger than the limit of %d MiB", MaxFile>>20)
		case errors.Is(err, io.EOF):
			return text.String(), nil
		case err != nil:
			return "", err
		}
		text.Write(line)
		text.WriteByte('\n')
	}
}

// ReadFile is [ReadAll] for a file. Its errors name the file.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := ReadAll(file)
	if err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return text, err
}
