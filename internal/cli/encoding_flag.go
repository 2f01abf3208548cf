package cli

import (
	"example.com/foothold/internal/format/encodings"
	"example.com/foothold/internal/format/textfile"
)

// encodingFlag is embedded in each command that reads what a person wrote.
type encodingFlag struct {
	Encoding namedEncoding `env:"FOOTHOLD_ENCODING" placeholder:"NAME" help:"The encoding of input that is not UTF-8, such as windows-1254 or windows-1251."`
}

func (f encodingFlag) encoding() textfile.Encoding { return f.Encoding.found }

// recordEncodingFlag is for game records. It has no variable: one that was set for a
// spreadsheet's sake would garble the names in Foothold's own records, which are UTF-8.
type recordEncodingFlag struct {
	Encoding namedEncoding `placeholder:"NAME" help:"The encoding of records that are not UTF-8, such as windows-1254. Foothold's own never need it."`
}

type namedEncoding struct{ found textfile.Encoding }

func (e *namedEncoding) UnmarshalText(name []byte) (err error) {
	e.found, err = encodings.Named(string(name))
	return err
}
