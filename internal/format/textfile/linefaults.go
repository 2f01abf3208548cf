package textfile

import (
	"errors"
	"fmt"
	"strings"
)

const maxLineFaults = 20

// IsFence tells the lines around a file that was pasted from Markdown.
func IsFence(line string) bool { return strings.HasPrefix(line, "```") }

// LineFaults collects a file's bad rows, so that one run shows all there is to mend.
type LineFaults struct {
	count int
	first []string
}

// Add ignores a nil error.
func (f *LineFaults) Add(line int, err error) {
	if err == nil {
		return
	}
	if f.count++; f.count <= maxLineFaults {
		f.first = append(f.first, fmt.Sprintf("line %d: %v", line, err))
	}
}

// Count is the number of bad lines.
func (f *LineFaults) Count() int { return f.count }

// Err lists the first bad lines. It is nil if there are none.
func (f *LineFaults) Err() error {
	switch f.count {
	case 0:
		return nil
	case 1:
		return errors.New(f.first[0])
	}
	return fmt.Errorf("%d rows are bad, starting with:\n  %s", f.count, strings.Join(f.first, "\n  "))
}
