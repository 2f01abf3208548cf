package textfile

import (
	"errors"
	"fmt"
	"strings"
)

const (
	mostMentions = 20
	// mostFaults shows that a file is not of the kind that was expected.
	mostFaults = 100
)

// Mentions collects the things that one notice names, such as the columns that were not used.
type Mentions struct {
	count int
	first []string
}

// Addf adds a thing. Only the first few are worded.
func (m *Mentions) Addf(format string, args ...any) {
	m.count++
	if m.count <= mostMentions {
		m.first = append(m.first, fmt.Sprintf(format, args...))
	}
}

// Tell gives notice the sentence "PREFACE: a, b, and 3 more", if there is any thing to name. Notice may be nil.
func (m *Mentions) Tell(notice func(string), preface string) {
	if m.count == 0 || notice == nil {
		return
	}
	text := preface + ": " + strings.Join(m.first, ", ")
	if more := m.count - len(m.first); more > 0 {
		text += fmt.Sprintf(", and %d more", more)
	}
	notice(text)
}

// LineFaults collects a file's bad rows, so that one run shows all there is to mend.
type LineFaults struct{ listed Mentions }

// Add reports whether there are now so many that reading should stop.
func (f *LineFaults) Add(line int, err error) (enough bool) {
	f.listed.Addf("line %d: %v", line, err)
	return f.listed.count >= mostFaults
}

// Err lists the first bad lines. It is nil if there are none.
func (f *LineFaults) Err() error {
	switch f.listed.count {
	case 0:
		return nil
	case 1:
		return errors.New(f.listed.first[0])
	}
	list := strings.Join(f.listed.first, "\n  ")
	return fmt.Errorf("at least %d rows are bad, starting with:\n  %s", f.listed.count, list)
}
