package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var utf8Mark = []byte("\uFEFF")

// binaryFormats are what people bring in place of text, by their first bytes.
var binaryFormats = [...]struct{ magic, advice string }{
	{"PK\x03\x04", "a workbook or a zip archive: save it as CSV or plain text, or unpack it"},
	{"\xd0\xcf\x11\xe0", "an Office document: save it as CSV or plain text"},
	{"\x1f\x8b", "compressed with gzip: unpack it"},
	{"%PDF-", "a PDF: save it as plain text"},
	{"{\\rtf", "rich text: save it as plain text"},
}

// unicodeStream turns UTF-16 and UTF-32 into UTF-8, and leaves other text as it is.
func unicodeStream(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, lookahead)
	head, err := in.Peek(HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, format := range binaryFormats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return nil, fmt.Errorf("it is %s", format.advice)
		}
	}
	if wide := wideEncoding(head); wide != nil {
		return bufio.NewReaderSize(wide.NewDecoder().Reader(in), lookahead), nil
	}
	return in, nil
}

// HeadSize is how many of a file's first bytes tell whether it is wide.
const HeadSize = 512

// IsWide reports whether a file that begins with head is UTF-16 or UTF-32,
// so that UTF-8 must not be appended to it.
func IsWide(head []byte) bool { return wideEncoding(head) != nil }

func wideEncoding(head []byte) encoding.Encoding {
	marked := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	// Without a mark, UTF-16 shows as zeros on one side of its ASCII characters.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	lopsided := func(side int) bool { return zeros[side] > len(head)/16 && zeros[side] > 8*zeros[1-side] }
	switch {
	case marked("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case marked("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case marked("\xff\xfe"), marked("\xfe\xff"), lopsided(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case lopsided(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
