package class

import (
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/arena/report"
)

// Result is what a run found. Its JSON is a stable interface for scripts.
type Result struct {
	// Played counts the games of this run, and Reused those of earlier runs that still stand.
	Played   int       `json:"played"`
	Reused   int       `json:"reused"`
	Students []Student `json:"students"`

	out string
	// standings is nil for a shard.
	standings *report.Summary
	// feedback is set for one student's own submission.
	feedback string
}

// Student is one student's part of a [Result]. A shard gives no Standing and no Page.
type Student struct {
	Name string `json:"name"`
	// Player is the name in the standings, which no other student has.
	Player     string `json:"player"`
	Submission string `json:"submission,omitempty"`
	Status     Status `json:"status"`
	Problem    string `json:"problem,omitempty"`
	Late       bool   `json:"late"`
	Language   string `json:"language,omitempty"`
	// Scores has each step that counts, from 0 to 1.
	Scores   map[string]float64 `json:"scores"`
	Standing *report.Player     `json:"standing,omitempty"`
	// Page is a path within the folder of results.
	Page string `json:"page,omitempty"`

	label string
}

// result lists the students in the order of f.entries.
func (f findings) result(standings *report.Summary) *Result {
	result := &Result{Played: len(f.played), out: f.Out, standings: standings}
	result.Reused = countOf(f.games, func(g *game) bool { return !f.played[g.key] })
	byName := map[string]*report.Player{}
	if standings != nil {
		for i, p := range standings.Players {
			byName[p.Name] = &standings.Players[i]
		}
	}
	for _, e := range f.entries {
		student := Student{Name: e.name, Player: e.public, Status: e.status, Problem: e.problem, Scores: f.scores(e), Standing: byName[e.public], label: e.label}
		if e.submission != nil {
			student.Submission, student.Late = e.key, e.submission.Late
		}
		if e.recipe != nil {
			student.Language = e.recipe.Language
		}
		if standings != nil {
			student.Page = path.Join(pagesFolder, e.pageName())
		}
		result.Students = append(result.Students, student)
	}
	if f.single && standings != nil {
		result.feedback = f.entries[0].feedback()
	}
	return result
}

// feedback is the start of a student's page, for a terminal.
func (e entry) feedback() string {
	var parts []string
	if e.recipe != nil {
		parts = append(parts, e.found())
	}
	parts = append(parts, e.notes...)
	if e.build != nil && e.build.Output != "" {
		parts = append(parts, "The build's output:\n"+e.build.Output)
	}
	parts = append(parts, e.advice()...)
	if e.grade != nil {
		parts = append(parts, strings.TrimSpace(e.grade.Text()))
	}
	return strings.Join(append(parts, ""), "\n\n")
}

// WriteText gives the standings, names the students whose bots did not play, and says where the rest is.
func (r *Result) WriteText(w io.Writer) error {
	var text strings.Builder
	text.WriteString(r.feedback)
	if r.standings != nil && r.standings.Games > 0 {
		if err := r.standings.WriteText(&text); err != nil {
			return err
		}
		text.WriteString("\n")
	}
	playing := 0
	for _, s := range r.Students {
		if s.Status == OK {
			playing++
		} else {
			fmt.Fprintf(&text, "%-12s %s: %s\n", s.Status, s.label, s.Problem)
		}
	}
	if playing < len(r.Students) {
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "%s, of whom %d played. Games: %d played now, %d reused.\n", report.Count(len(r.Students), "student"), playing, r.Played, r.Reused)
	switch {
	case r.standings == nil:
		text.WriteString("This shard is done. When all are, the same command without --shard writes the grades and the pages.\n")
	case len(r.Students) == 1:
		fmt.Fprintf(&text, "The student's page is %s\n", filepath.Join(r.out, r.Students[0].Page))
	default:
		fmt.Fprintf(&text, "The results are in %s: %s, %s, and a page for each student in %s/.\n", r.out, gradesFile, indexFile, pagesFolder)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
