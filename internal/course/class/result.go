package class

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/textfile"
)

// Result is what a run found. Its JSON is a stable interface for scripts.
type Result struct {
	// Played counts the games of this run, and Reused those of earlier runs that still stand.
	Played int    `json:"played"`
	Reused int    `json:"reused"`
	Seed   uint64 `json:"seed"`
	// OutOf is the most that a total can be.
	OutOf    float64   `json:"out_of"`
	Students []Student `json:"students"`

	out, title string
	// standings is nil for a shard.
	standings *report.Summary
	// feedback is set for one student's own submission.
	feedback string
}

// Student is one student's part of a [Result]. A shard gives no Standing and no Page.
type Student struct {
	Owner
	// Player is the name in the standings, which only team mates share.
	Player   string `json:"player"`
	Status   Status `json:"status"`
	Problem  string `json:"problem,omitempty"`
	Late     bool   `json:"late"`
	Language string `json:"language,omitempty"`
	// Program is the file that was taken for the bot, and Cautions are what the teacher should look into.
	Program  string   `json:"program,omitempty"`
	Cautions []string `json:"cautions,omitempty"`
	// Scores has each step that counts, from 0 to 1, and Total is in marks.
	Scores   map[string]float64 `json:"scores"`
	Total    *float64           `json:"total,omitempty"`
	Standing *report.Player     `json:"standing,omitempty"`
	// Page is a path within the folder of results.
	Page string `json:"page,omitempty"`

	label string
}

// result lists the students in the order of f.students.
func (f findings) result(standings *report.Summary) *Result {
	result := &Result{
		Played: len(f.played), Seed: f.Match.Seed, OutOf: f.Exam.OutOf(),
		out: f.Out, title: f.title(), standings: standings,
	}
	result.Reused = countOf(f.games, func(g *game) bool { return !f.played[g.key] })
	byName := map[string]*report.Player{}
	if standings != nil {
		for i, p := range standings.Players {
			byName[p.Name] = &standings.Players[i]
		}
	}
	for _, s := range f.students {
		student := Student{
			Owner: s.owner(), Player: s.public, Status: s.status, Problem: s.problem, Standing: byName[s.public],
			Late: s.submission != nil && s.submission.Late, label: s.label,
		}
		student.Scores, student.Total = f.scores(s.entry)
		if s.team() != "" {
			student.label = fmt.Sprintf("%s (%s)", s.Name, s.label)
		}
		if s.bot != nil {
			student.Language, student.Program, student.Cautions = s.bot.Language, s.bot.Program, s.bot.Cautions
		}
		if standings != nil {
			student.Page = s.page
		}
		result.Students = append(result.Students, student)
		if f.class.Single && s.submission != nil && standings != nil {
			result.feedback = f.feedback(s.entry)
		}
	}
	return result
}

// feedback is the start of a student's page, for a terminal.
func (c *Config) feedback(e entry) string {
	parts := append([]string{e.found()}, e.remarks()...)
	if e.bot != nil && e.bot.Output != "" {
		parts = append(parts, "The build's output:\n"+e.bot.Output)
	}
	if e.grade != nil {
		parts = append(parts, strings.TrimSpace(e.grade.Weighted(c.Exam.Marks).Text()))
	}
	return strings.TrimLeft(strings.Join(append(parts, ""), "\n\n"), "\n")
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
	playing, before := countOf(r.Students, func(s Student) bool { return s.Status == OK }), text.Len()
	for _, s := range r.Students {
		if s.Status != OK {
			fmt.Fprintf(&text, "%-12s %s: %s\n", s.Status, s.label, s.Problem)
		}
		for _, caution := range s.Cautions {
			fmt.Fprintf(&text, "%-12s %s: %s\n", "caution", s.label, textfile.OneLine(caution))
		}
	}
	if text.Len() > before {
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "%s, of whom %d played. Games: %d played now, %d reused.\n",
		report.Count(len(r.Students), "student"), playing, r.Played, r.Reused)
	switch {
	case r.standings == nil:
		text.WriteString("This shard is done. " +
			"When all are, the same command without --shard writes the grades and the pages.\n")
	case len(r.Students) == 1:
		fmt.Fprintf(&text, "The student's page is %s\n", filepath.Join(r.out, r.Students[0].Page))
	default:
		fmt.Fprintf(&text, "The results are in %s: %s, %s, and a page for each student in %s/.\n",
			r.out, gradesFile, indexFile, pagesFolder)
		fmt.Fprintf(&text, "%s has the totals, out of %g, under the title %q.\n", importFile, r.OutOf, r.title)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
