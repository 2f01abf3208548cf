// Package encodings finds a text encoding by its name. It stands apart from package textfile because the
// tables of all the encodings would add half a megabyte to the static site, which never asks for one.
package encodings

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"example.com/foothold/internal/format/textfile"
)

// Named takes any name that a web browser knows, and those of the [textfile.DOSPages].
func Named(name string) (textfile.Encoding, error) {
	number := strings.TrimLeft(strings.ToLower(name), "ibmcp-")
	if i := slices.Index([]string{"437", "850", "852", "857"}, number); i >= 0 {
		return textfile.DOSPages()[i], nil
	}
	found, err := htmlindex.Get(name)
	switch {
	case name == "" || found == unicode.UTF8:
		return nil, nil
	case err != nil || found == encoding.Replacement:
		return nil, fmt.Errorf("unknown encoding %.40q: use a name such as windows-1254, ibm866 or utf-16le", name)
	}
	return found, nil
}
