package check

import (
	"fmt"
	"strings"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// Status is how a step went.
type Status string

// Only a Fault fails the check.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Fault   Status = "fault"
	Skipped Status = "skipped"
)

// Report is the steps of a check or of a grading. Its JSON is a stable interface for autograders.
type Report[Step interface{ finding() Finding }] struct {
	Command  string        `json:"command"`
	Game     position.Game `json:"game"`
	Size     int           `json:"size"`
	Passed   bool          `json:"passed"`
	Faults   int           `json:"faults"`
	Warnings int           `json:"warnings"`
	Steps    []Step        `json:"steps"`
}

// Result is a whole check.
type Result = Report[Finding]

// Add appends a step, and counts it.
func (r *Report[Step]) Add(step Step) {
	r.Steps = append(r.Steps, step)
	r.Faults, r.Warnings = len(r.With(Fault)), len(r.With(Warning))
	r.Passed = r.Faults == 0
}

// With names the steps that ended with a status.
func (r *Report[Step]) With(status Status) (names []string) {
	for _, step := range r.Steps {
		if step.finding().Status == status {
			names = append(names, step.finding().Step)
		}
	}
	return names
}

// Err names the steps with a fault after some words, if there are any.
func (r *Report[Step]) Err(words string) error {
	if r.Passed {
		return nil
	}
	return fmt.Errorf("%s: %s", words, strings.Join(r.With(Fault), ", "))
}

// Finding is how one step went, and all that the engine's author needs to mend it.
type Finding struct {
	Step    string   `json:"step"`
	Status  Status   `json:"status"`
	Message string   `json:"message"`
	Hints   []string `json:"hints,omitempty"`
	FEN     string   `json:"fen,omitempty"`
	Board   string   `json:"board,omitempty"`
	// Exchange is the last request, after "> ", and the end of what came back, after "< ".
	Exchange []string `json:"exchange,omitempty"`
	Stderr   []string `json:"stderr,omitempty"`
}

func (f Finding) finding() Finding { return f }

// Show sets the finding's position, with some cells starred and what the stars mean.
func (f *Finding) Show(p position.Position, starred position.Bitboard, meaning string) {
	caption := p.Game().Colour(p.Turn()) + " to move."
	if p.Over() {
		caption = "The game is over."
	}
	if starred&p.Empty() != 0 {
		caption += " A star is " + meaning + "."
	}
	f.FEN, f.Board = p.FEN(), p.Diagram(starred)+caption
}

// Section is a part of a finding's text.
type Section struct {
	Title string
	Lines []string
}

// Text is the finding for a terminal. Any sections that are given come before its own.
func (f Finding) Text(first ...Section) string {
	var text strings.Builder
	status := string(f.Status)
	if f.Status == Fault {
		status = "FAULT"
	}
	fmt.Fprintf(&text, "%-8s %-10s %s\n", status, f.Step, textfile.Printable(f.Message))
	headline := text.Len()
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "\n    %s:\n", title)
		}
		for _, line := range lines {
			fmt.Fprintf(&text, "      %s\n", textfile.Printable(line))
		}
	}
	for _, s := range first {
		section(s.Title, s.Lines)
	}
	section("What to do", f.Hints)
	section("The position, "+f.FEN, strings.FieldsFunc(f.Board, func(r rune) bool { return r == '\n' }))
	section("Sent to it (>) and from it (<)", f.Exchange)
	section("The end of its stderr", f.Stderr)
	if text.Len() > headline {
		text.WriteByte('\n')
	}
	return text.String()
}
