package class

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

const (
	// forfeitsShown are given in full, and worstShown on a board.
	forfeitsShown = 5
	worstShown    = 6
)

var (
	//go:embed page/student.html
	studentTemplate string
	//go:embed page/student.css
	studentStyle string
)

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("student").Funcs(template.FuncMap{
		"count": report.Count, "percent": report.Percent, "printable": textfile.Printable, "board": newBoard,
	}).Parse(studentTemplate))
})

// studentPage is what comes before the games on a student's page. It holds nothing of any classmate's but a name.
type studentPage struct {
	Student
	Game         position.Game
	Field        int
	Anchor, Team string
	Aliased      bool

	Found, BuildOutput, LastWords string
	Notes, Commands               []string

	// Formula is the one to search by, and GradeFlags ask the same as the class does, of other positions.
	Formula, GradeFlags string
	Grade               *grade.Result
	Review              *review.Summary
	Worst               []review.Blunder
	Forfeits            []forfeit
	// MoreForfeits is how many are not given in full.
	MoreForfeits int
}

type forfeit struct {
	// Number is its place in the page's list of games.
	Number                                int
	Opponent, How, Reason, FEN, LastWords string
}

func (f findings) newStudentPage(s student, result Student, field int, games []*game) *studentPage {
	p := &studentPage{
		Student: result, Game: f.Match.Start.Game(), Field: field, Anchor: f.anchor(), Aliased: f.Aliases,
		Team: s.team(), Found: s.found(), Notes: s.remarks(), Review: s.review,
		Formula: f.Exam.FormulaText(), GradeFlags: f.gradeFlags(),
	}
	if s.bot != nil {
		p.Commands, p.BuildOutput = s.bot.Commands, s.bot.Output
	}
	if s.trial != nil {
		p.LastWords = s.trial.LastWords
	}
	if s.grade != nil {
		p.Grade = s.grade.Weighted(f.Exam.Marks)
	}
	if s.review != nil {
		p.Worst = s.review.Worst[:min(len(s.review.Worst), worstShown)]
	}
	// The first of each kind of forfeit comes before the second of any.
	seen, rank := map[string]int{}, map[int]int{}
	for i, g := range games {
		if g.forfeitedBy(s.key) {
			record, opponent := g.shownTo(s.key), g.entrants[0]
			if opponent.key == s.key {
				opponent = g.entrants[1]
			}
			how := string(record.Termination)
			rank[i+1] = seen[how]
			seen[how]++
			p.Forfeits = append(p.Forfeits, forfeit{
				i + 1, opponent.public, how, record.Reason, record.Final().FEN(), g.lastWords,
			})
		}
	}
	slices.SortStableFunc(p.Forfeits, func(a, b forfeit) int { return cmp.Compare(rank[a.Number], rank[b.Number]) })
	p.MoreForfeits = max(0, len(p.Forfeits)-forfeitsShown)
	p.Forfeits = p.Forfeits[:len(p.Forfeits)-p.MoreForfeits]
	return p
}

// gradeFlags leaves out the seed, which is a secret.
func (c *Config) gradeFlags() string {
	m := &c.Match
	words := c.Exam.Flags()
	if m.BareFEN {
		words = append(words, "--fen")
	}
	for _, option := range m.Options {
		words = append(words, "--option", strconv.Quote(option.Name+"="+option.Value))
	}
	if m.Memory > 0 {
		words = append(words, "--memory", strconv.Itoa(m.Memory))
	}
	words = append(words, "--startup", m.Startup.String(),
		"--deadline", m.Deadline.String(), "--grace", m.Grace.String())
	return strings.Join(words, " ")
}

// found says what was taken for the bot, if anything was.
func (e entry) found() string {
	if e.bot == nil || e.bot.Program == "" {
		return ""
	}
	text := "The bot is " + e.bot.Program + "."
	if len(e.bot.Run) > 0 {
		text += " It is started with: " + strings.Join(e.bot.Run, " ")
	}
	return textfile.OneLine(text)
}

// remarks are about the files, the build, and what goes wrong in the class and not on the student's own machine.
func (e entry) remarks() []string {
	remarks := slices.Clone(e.notes)
	if e.bot != nil {
		remarks = append(remarks, e.bot.Notes...)
	}
	if e.trial != nil && strings.Contains(e.trial.LastWords, "Read-only file system") {
		remarks = append(remarks, "A bot can write only to /tmp and, if the submission is small, to its own folder.")
	}
	return remarks
}

func (f findings) writePage(w io.Writer, p *studentPage, s student, games []*game) error {
	var intro strings.Builder
	if err := layout().ExecuteTemplate(&intro, "student", p); err != nil {
		return err
	}
	summary, replays, err := f.summarise(games, s.key)
	if err != nil {
		return err
	}
	return summary.WriteHTML(w, replays, report.PageOptions{
		Title: s.Name, Intro: template.HTML(intro.String()), Style: template.CSS(studentStyle),
		GamesOnly: true, Player: s.public,
	})
}

func (f findings) writeIndex(w io.Writer, standings *report.Summary, replays *report.Replays) error {
	if standings.Games > 0 {
		return standings.WriteHTML(w, replays, report.PageOptions{})
	}
	return standings.WriteHTML(w, replays, report.PageOptions{
		Title: f.Match.Start.Game().Title(), Intro: "<p>No bot has played yet.</p>", GamesOnly: true,
	})
}
