// Package textfile reads the text that people write, and makes it safe to show.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"example.com/foothold/internal/lines"
)

// MaxFile is the most that [ReadAll] takes, in bytes. A [Reader] has no such limit.
const MaxFile = 64 << 20

// NotText are the characters that no line may hold: NUL and Ctrl-Z.
const NotText = "\x00\x1a"

// Encoding is how a file with no byte-order mark was saved. Nil is UTF-8.
type Encoding = encoding.Encoding

// LineError is a line that cannot be read. The lines after it still can be.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

var (
	errLongLine = errors.New("it is longer than the limit of 1 MiB")
	errNUL      = errors.New("it holds NUL bytes, so it is not text: save it as UTF-8, or give --encoding utf-16le")
	errPadding  = errors.New("it holds NUL bytes, which a crash can leave: delete them")
	errCtrlZ    = errors.New("it holds Ctrl-Z, with which DOS ended a file: delete that character")
)

// otherFormats are what people bring in place of text, by their first bytes.
var otherFormats = [...]struct{ magic, advice string }{
	{"PK\x03\x04", "a workbook or a zip archive: save it as CSV or plain text, or unpack it"},
	{"\xd0\xcf\x11\xe0", "an Office document: save it as CSV or plain text"},
	{"\x1f\x8b", "compressed with gzip: unpack it"},
	{"%PDF-", "a PDF: save it as plain text"},
	{"{\\rtf", "rich text: save it as plain text"},
}

// Reader numbers a stream's lines, and refuses what is not text.
type Reader struct {
	lines.Reader
	number int
}

// NewReader reads nothing until [Reader.Line] is called.
func NewReader(r io.Reader) *Reader { return &Reader{Reader: lines.Reader{Source: r}} }

// Number is the number of the line last returned, from 1.
func (r *Reader) Number() int { return r.number }

// Line is the next line, valid until the next call. Bytes that could not be decoded stay in it, since they cost
// nothing in a comment: see [Check]. After a *[LineError] reading can go on, and a line that holds one of
// [NotText] comes with it. Any other error is final, and is [io.EOF] after the last line.
func (r *Reader) Line() ([]byte, error) {
	line, err := r.Next()
	if err != nil && !errors.Is(err, lines.ErrTooLong) {
		return nil, err
	}
	r.number++
	if r.number == 1 {
		for _, format := range otherFormats {
			if bytes.HasPrefix(line, []byte(format.magic)) {
				return nil, fmt.Errorf("it is %s", format.advice)
			}
		}
	}
	hasNUL := bytes.IndexByte(line, 0) >= 0
	switch {
	case hasNUL && r.number == 1:
		return nil, errNUL
	case hasNUL:
		return line, &LineError{r.number, errPadding}
	case bytes.IndexByte(line, 0x1a) >= 0:
		return line, &LineError{r.number, errCtrlZ}
	case err != nil:
		return nil, &LineError{r.number, errLongLine}
	}
	return line, nil
}

// ReadAll is a whole file as UTF-8, with "\n" after each line.
func ReadAll(r io.Reader, saved Encoding) (string, error) {
	limited := &io.LimitedReader{R: r, N: MaxFile + 1}
	reader := Reader{Reader: lines.Reader{Source: limited, Encoding: saved}}
	var text strings.Builder
	for {
		line, err := reader.Line()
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

// Numbered yields the lines of what [ReadAll] gave, counted from 1 and without the space around them.
func Numbered(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if !yield(number, strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// Parse hands an open file to a parser, and sees that any error names the file.
func Parse[T any](path string, parse func(io.Reader) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close() //nolint:errcheck // only read
	result, err = parse(file)
	if err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return result, err
}

// Check refuses a name, a command or a move that holds bytes which could not be decoded.
func Check(text string) error {
	if !strings.ContainsRune(text, utf8.RuneError) {
		return nil
	}
	return fmt.Errorf(`%.60q cannot be decoded: save the file as UTF-8 ("CSV UTF-8" in a spreadsheet), `+
		"or name its encoding, as in --encoding windows-1254", strings.ToValidUTF8(text, "\uFFFD"))
}
