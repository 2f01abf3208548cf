package textfile

import (
	"io"
	"strings"
)

// ReadAll is a whole stream of UTF-8, with "\n" after every line.
func ReadAll(r io.Reader) (string, error) {
	var text strings.Builder
	for line, err := range Lines(r, nil) {
		if err != nil {
			return "", err
		}
		text.WriteString(line.Text + "\n")
	}
	return text.String(), nil
}

// ReadFile is [ReadAll] for a file.
func ReadFile(path string) (string, error) { return Parse(path, ReadAll) }
