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

// Add ignores a nil error. It reports whether there are now so many that reading should stop.
func (f *LineFaults) Add(line int, err error) (enough bool) {
	if err == nil {
		return false
	}
	f.count++
	if f.count <= listedFaults {
		f.first = append(f.first, fmt.Sprintf("line %d: %v", line, err))
	}
	return f.count >= mostFaults
}

// Count is the number of bad lines.
func (f *LineFaults) Count() int { return f.count }

// Err lists the first bad lines. It is nil if there are none.
func (f *LineFaults) Err() error {
	list := strings.Join(f.first, "\n  ")
	switch {
	case f.count == 0:
		return nil
	case f.count == 1:
		return errors.New(list)
	case f.count >= mostFaults:
		return fmt.Errorf("reading stopped after %d bad rows, starting with:\n  %s", f.count, list)
	default:
		return fmt.Errorf("%d rows are bad, starting with:\n  %s", f.count, list)
	}
}
