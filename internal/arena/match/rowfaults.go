package match

import (
	"errors"
	"fmt"
	"strings"
)

const maxRowFaults = 20

// isFence tells the lines around a file that was pasted from Markdown.
func isFence(line string) bool { return strings.HasPrefix(line, "```") }

// rowFaults collects a file's bad rows, so that one run shows all there is to mend.
type rowFaults struct {
	count int
	first []string
}

// add ignores a nil error.
func (f *rowFaults) add(line int, err error) {
	if err == nil {
		return
	}
	if f.count++; f.count <= maxRowFaults {
		f.first = append(f.first, fmt.Sprintf("line %d: %v", line, err))
	}
}

func (f *rowFaults) err() error {
	switch f.count {
	case 0:
		return nil
	case 1:
		return errors.New(f.first[0])
	}
	return fmt.Errorf("%d rows are bad, starting with:\n  %s", f.count, strings.Join(f.first, "\n  "))
}
