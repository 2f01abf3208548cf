package textfile

import (
	"errors"
	"fmt"
	"strings"
)

const (
	listedFaults = 20
	// mostFaults shows that a file is not of the kind that was expected.
	mostFaults = 100
)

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
	if f.count++; f.count <= listedFaults {
		f.first = append(f.first, fmt.Sprintf("line %d: %v", line, err))
	}
}

// Count is the number of bad lines.
func (f *LineFaults) Count() int { return f.count }

// Enough reports whether there are so many that reading should stop.
func (f *LineFaults) Enough() bool { return f.count >= mostFaults }

// Err lists the first bad lines. It is nil if there are none.
func (f *LineFaults) Err() error {
	switch list := strings.Join(f.first, "\n  "); {
	case f.count == 0:
		return nil
	case f.count == 1:
		return errors.New(list)
	case f.Enough():
		return fmt.Errorf("reading stopped after %d bad rows, starting with:\n  %s", f.count, list)
	default:
		return fmt.Errorf("%d rows are bad, starting with:\n  %s", f.count, list)
	}
}
