package textfile

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is how a file with no byte-order mark was saved. Nil is UTF-8.
type Encoding = encoding.Encoding

// Decode turns a stream into UTF-8 with no byte-order mark. It leaves bytes that are not valid for [Check] to find.
func Decode(r io.Reader, saved Encoding) io.Reader {
	in := bufio.NewReader(r)
	var decoder transform.Transformer = transform.Nop
	if saved != nil {
		decoder = saved.NewDecoder()
	}
	// BOMOverride waits for three bytes, and a person who has typed one letter is waiting for us.
	const lowestMarkByte = 0xef
	if first, _ := in.Peek(1); len(first) == 1 && first[0] >= lowestMarkByte {
		decoder = unicode.BOMOverride(decoder)
	}
	return transform.NewReader(in, decoder)
}

const cures = `save the file as UTF-8 ("CSV UTF-8" in a spreadsheet), or name its encoding, as in --encoding windows-1254`

// Check refuses a name, a command or a move that holds bytes which could not be decoded.
func Check(text string) error {
	if !strings.ContainsRune(text, utf8.RuneError) {
		return nil
	}
	return fmt.Errorf("%.60q cannot be decoded: %s", strings.ToValidUTF8(text, "\uFFFD"), cures)
}
