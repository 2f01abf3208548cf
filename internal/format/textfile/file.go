package textfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
)

// Line is one line of a file, without its ending.
type Line struct {
	Number int
	Text   string
}

// File is a stream whose content will be kept in memory, so it may have at most [MaxFile]
// bytes. Its first lines can be looked at before it is read. Any error is the last.
type File struct {
	limited *io.LimitedReader
	lines   Reader
	head    []Line
	unread  string // what Read has left of a line
	err     error
}

// NewFile reads nothing yet.
func NewFile(r io.Reader, encoding Encoding) *File {
	limited := &io.LimitedReader{R: r, N: MaxFile + 1}
	return &File{limited: limited, lines: Reader{raw: limited, Encoding: encoding}}
}

// Head is up to count of the next lines, which stay to be read. It stops early once it has [MaxLine] bytes.
func (f *File) Head(count int) ([]Line, error) {
	for size := 0; len(f.head) < count && size < MaxLine; {
		line, err := f.fetch()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		f.head, size = append(f.head, line), size+len(line.Text)
	}
	return f.head, nil
}

func (f *File) fetch() (Line, error) {
	if f.err != nil {
		return Line{}, f.err
	}
	text, err := f.lines.Line()
	if f.err = err; f.limited.N == 0 {
		f.err = errTooLarge
	}
	return Line{f.lines.number, string(text)}, f.err
}

func (f *File) next() (line Line, err error) {
	if len(f.head) == 0 {
		return f.fetch()
	}
	line, f.head = f.head[0], f.head[1:]
	return line, nil
}

// Lines yields the rest of the file.
func (f *File) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for {
			if line, err := f.next(); errors.Is(err, io.EOF) || !yield(line, err) || err != nil {
				return
			}
		}
	}
}

// Read gives the rest of the file as UTF-8 with "\n" after each line, and at most one line in a call.
func (f *File) Read(buffer []byte) (int, error) {
	if f.unread == "" {
		line, err := f.next()
		if err != nil {
			return 0, err
		}
		f.unread = line.Text + "\n"
	}
	n := copy(buffer, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// Lines yields all the lines of a [File].
func Lines(r io.Reader, encoding Encoding) iter.Seq2[Line, error] {
	return NewFile(r, encoding).Lines()
}

// Join is the text of some lines, with "\n" after each.
func Join(lines []Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// Parse hands an open file to a parser, and sees that any error names the file.
func Parse[T any](path string, parse func(io.Reader) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close() //nolint:errcheck // only read
	if result, err = parse(file); err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return result, err
}
