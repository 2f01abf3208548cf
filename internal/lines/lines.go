// Package lines cuts a stream into lines of UTF-8, in bounded memory, for files and protocols alike.
//
// A byte-order mark says how the text is encoded, or else the caller does: nothing is guessed.
package lines

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Max is the bytes in the longest line, without its ending.
const Max = 1 << 20

// ErrTooLong comes with the beginning of a line of more than [Max] bytes. The lines after it can still be read.
var ErrTooLong = errors.New("the line is too long: the most is 1 MiB")

// Decode turns a stream into UTF-8. With no mark and no encoding, its bytes pass unchanged, valid or not.
func Decode(r io.Reader, saved encoding.Encoding) io.Reader {
	in := bufio.NewReader(r)
	var decoder transform.Transformer = cmp.Or(saved, encoding.Nop).NewDecoder()
	// BOMOverride waits for three bytes, and a person who has typed one letter is waiting for us.
	const lowestMarkByte = 0xef
	first, err := in.Peek(1)
	if err != nil {
		return failed{err}
	}
	if first[0] >= lowestMarkByte {
		decoder = unicode.BOMOverride(decoder)
	}
	return transform.NewReader(in, decoder)
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// Reader yields a stream's lines. It never waits for more than the line that it is asked for.
type Reader struct {
	Source io.Reader
	// Encoding is that of a source with no byte-order mark. Nil is UTF-8.
	Encoding encoding.Encoding
	// KeepCR lets only LF end a line. Without it, so do CRLF and a bare CR.
	KeepCR bool

	in                  *bufio.Reader // nil until the first line is asked for
	line                []byte
	afterCR, inLongLine bool
}

// Next is the next line without its ending, valid until the next call. After the last, the error is [io.EOF].
func (r *Reader) Next() ([]byte, error) {
	if r.in == nil {
		r.in = bufio.NewReader(Decode(r.Source, r.Encoding))
	}
	r.line = r.line[:0]
	for {
		part, ended, err := r.piece()
		switch {
		case errors.Is(err, io.EOF) && len(r.line) > 0:
			ended = true
		case err != nil:
			return nil, err
		case r.inLongLine:
			r.inLongLine = !ended
			continue
		}
		r.line = append(r.line, part...)
		if len(r.line) > Max {
			r.inLongLine = !ended
			return r.line, ErrTooLong
		}
		if ended {
			return TrimMark(r.line), nil
		}
	}
}

// piece takes as much of the current line as has arrived.
func (r *Reader) piece() (part []byte, ended bool, err error) {
	if _, err := r.in.Peek(1); err != nil {
		return nil, false, err
	}
	// Neither Peek nor Discard can fail within what is buffered.
	part, _ = r.in.Peek(r.in.Buffered())
	if r.afterCR && part[0] == '\n' {
		_, _ = r.in.Discard(1)
		part = part[1:]
	}
	end := 0
	for end < len(part) && part[end] != '\n' && (part[end] != '\r' || r.KeepCR) {
		end++
	}
	ended = end < len(part)
	r.afterCR = ended && part[end] == '\r'
	_, _ = r.in.Discard(min(end+1, len(part)))
	return part[:end], ended, nil
}

// TrimMark takes a byte-order mark from the start of a line. Files that were joined have one at each join.
func TrimMark(line []byte) []byte { return bytes.TrimPrefix(line, []byte("\uFEFF")) }
