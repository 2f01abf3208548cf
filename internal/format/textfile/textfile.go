// Package textfile reads a stream of text as lines of UTF-8, in bounded memory.
//
// A byte-order mark says how the text is encoded, or else the caller does: nothing
// is guessed. Lines end in LF, CRLF or a bare CR.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

const (
	// MaxLine is the longest line, in bytes. A longer one is skipped without being held.
	MaxLine = 1 << 20
	// MaxFile is the most that a [File] takes, in bytes. A [Reader] has no such limit.
	MaxFile = 64 << 20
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
	errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFile>>20)
	errNotText  = errors.New("it holds NUL bytes, so it is not text: if it is UTF-16, save it as UTF-8 or give --encoding utf-16le")
)

// otherFormats are what people bring in place of text, by their first bytes.
var otherFormats = [...]struct{ magic, advice string }{
	{"PK\x03\x04", "a workbook or a zip archive: save it as CSV or plain text, or unpack it"},
	{"\xd0\xcf\x11\xe0", "an Office document: save it as CSV or plain text"},
	{"\x1f\x8b", "compressed with gzip: unpack it"},
	{"%PDF-", "a PDF: save it as plain text"},
	{"{\\rtf", "rich text: save it as plain text"},
}

// Reader yields a stream's lines. It never waits for more than the line that it is asked for.
type Reader struct {
	// Encoding may be set before the first line is read.
	Encoding Encoding

	raw     io.Reader
	in      *bufio.Reader // nil until the first line is asked for
	line    []byte
	number  int
	afterCR bool
	err     error
}

// NewReader reads nothing until [Reader.Line] is called.
func NewReader(r io.Reader) *Reader { return &Reader{raw: r} }

// Number is the number of the line last returned, from 1.
func (r *Reader) Number() int { return r.number }

// Line is the next line without its ending, valid until the next call. Bytes that could
// not be decoded stay in it, since they cost nothing in a comment: see [Check].
// After a *[LineError] reading can go on. Any other error is final, and is
// [io.EOF] after the last line.
func (r *Reader) Line() ([]byte, error) {
	if r.in == nil && r.err == nil {
		r.err = r.open()
	}
	if r.err != nil {
		return nil, r.err
	}
	length := r.gather()
	if r.err != nil && (length == 0 || !errors.Is(r.err, io.EOF)) {
		return nil, r.err
	}
	r.number++
	// Joined files have a mark at each join, DOS ended a file with Ctrl-Z, and fixed-width exports pad with zeros.
	line := bytes.TrimSuffix(bytes.TrimLeft(r.line, "\uFEFF"), []byte{0x1a})
	if text := bytes.TrimRight(line, "\x00"); len(text) > 0 {
		line = text
	}
	switch {
	case r.number == 1 && bytes.IndexByte(bytes.Trim(line, "\x00"), 0) >= 0:
		r.err = errNotText
		return nil, r.err
	case bytes.IndexByte(line, 0) >= 0:
		return nil, &LineError{r.number, errNotText}
	case length > MaxLine:
		return nil, &LineError{r.number, errLongLine}
	}
	return line, nil
}

func (r *Reader) open() error {
	raw := bufio.NewReader(r.raw)
	if _, err := raw.Peek(1); err != nil {
		return err
	}
	for _, format := range otherFormats {
		if bytes.HasPrefix(buffered(raw), []byte(format.magic)) {
			return fmt.Errorf("it is %s", format.advice)
		}
	}
	r.in = bufio.NewReader(Decode(raw, r.Encoding))
	return nil
}

// gather reads up to the next line ending into r.line, and returns the line's true length.
func (r *Reader) gather() (length int) {
	r.line = r.line[:0]
	for length <= MaxFile {
		if _, r.err = r.in.Peek(1); r.err != nil {
			return length
		}
		chunk := buffered(r.in)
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
	r.err = fmt.Errorf("line %d has not ended after %d MiB, so it is not text", r.number+1, MaxFile>>20)
	return length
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
func buffered(in *bufio.Reader) []byte { chunk, _ := in.Peek(in.Buffered()); return chunk }
func (r *Reader) skip(n int)           { _, _ = r.in.Discard(n) }
