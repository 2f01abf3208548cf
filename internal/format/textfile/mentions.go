package textfile

import (
	"fmt"
	"strings"
)

const usualMentions = 10

// Mentions collects the things that one notice names, such as the columns that were not used.
type Mentions struct {
	// Most is how many are spelled out, if not the usual few.
	Most  int
	count int
	first []string
}

// Addf adds a thing. Only the first few are worded.
func (m *Mentions) Addf(format string, args ...any) {
	if m.count++; m.count <= max(m.Most, usualMentions) {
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
