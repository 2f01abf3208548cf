package class

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/course/class/submission"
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

	layout = template.Must(template.New("student").Funcs(template.FuncMap{
		"count": count, "printable": textfile.Printable, "board": newBoard,
		"percent": func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	}).Parse(studentTemplate))
)

// studentPage is what comes before the games on a student's page. It holds nothing of any classmate's but a name.
type studentPage struct {
	Student
	Game    position.Game
	Field   int
	Anchor  string
	Aliased bool

	Found, BuildCommand, BuildOutput string
	Notes, Advice                    []string
	LastWords                        string

	Grade    *grade.Result
	Review   *review.Summary
	Worst    []review.Blunder
	Forfeits []forfeit
	// MoreForfeits is how many are not given in full.
	MoreForfeits int
}

type forfeit struct {
	Number                                int
	Opponent, How, Reason, FEN, LastWords string
}

func (r *run) newStudentPage(s *student, result Student, field int, games []*game) *studentPage {
	p := &studentPage{
		Student: result, Game: r.Match.Start.Game(), Field: field, Anchor: r.anchor(), Aliased: r.Aliases,
		Notes: s.notes, Advice: s.advice(), Grade: s.grade, Review: s.review,
	}
	if s.recipe != nil {
		p.Found, p.BuildCommand = s.found(), strings.Join(s.recipe.Build, " ")
	}
	if s.build != nil {
		p.BuildOutput = s.build.Output
	}
	if s.trial != nil {
		p.LastWords = s.trial.LastWords
	}
	if s.review != nil {
		p.Worst = s.review.Worst[:min(len(s.review.Worst), worstShown)]
	}
	// The first of each kind of forfeit comes before the second of any.
	seen, rank := map[string]int{}, map[int]int{}
	for _, g := range games {
		if g.forfeitedBy(s) {
			record, opponent := g.shownTo(s), g.entrants[0]
			if opponent.student == s {
				opponent = g.entrants[1]
			}
			how := string(record.Termination)
			rank[record.Slot.Number] = seen[how]
			seen[how]++
			p.Forfeits = append(p.Forfeits, forfeit{record.Slot.Number, opponent.public(), how, record.Reason, record.Final().FEN(), g.lastWords})
		}
	}
	slices.SortStableFunc(p.Forfeits, func(a, b forfeit) int { return cmp.Compare(rank[a.Number], rank[b.Number]) })
	p.MoreForfeits = max(0, len(p.Forfeits)-forfeitsShown)
	p.Forfeits = p.Forfeits[:len(p.Forfeits)-p.MoreForfeits]
	return p
}

// found says what was taken for the bot.
func (s *student) found() string {
	language := ", in " + s.recipe.Language
	if s.recipe.Language == submission.Script {
		language = ""
	}
	return textfile.OneLine(fmt.Sprintf("The bot is %s%s. It is started with: %s", s.recipe.Entry, language, strings.Join(s.recipe.Run, " ")))
}

// advice is for what goes wrong in the class and not on the student's own machine.
func (s *student) advice() (advice []string) {
	if s.status == BuildFailed && s.recipe.Language == submission.Go {
		advice = append(advice, "A build has no network. If the bot imports anything but Go's standard library, as the Go starter does, "+
			"hand in go.mod and the vendor folder too. In a folder beside your clone of foothold, these commands make them: "+
			"go mod init mybot; go mod edit -replace example.com/foothold=../foothold; go mod tidy; go mod vendor")
	}
	if s.trial != nil && strings.Contains(s.trial.LastWords, "Read-only file system") {
		advice = append(advice, "A bot can write only to /tmp and, if the submission is small, to its own folder.")
	}
	return advice
}

func (r *run) writePage(w io.Writer, p *studentPage, s *student, games []*game) error {
	var intro strings.Builder
	if err := layout.ExecuteTemplate(&intro, "student", p); err != nil {
		return err
	}
	summary, replays, err := r.summarise(games, s)
	if err != nil {
		return err
	}
	return summary.WritePage(w, replays, report.PageOptions{
		Title: s.name, Intro: template.HTML(intro.String()), Style: template.CSS(studentStyle), GamesOnly: true, Player: s.player,
	})
}

func (r *run) writeIndex(w io.Writer, standings *report.Summary, replays *report.Replays) error {
	if standings.Games > 0 {
		return standings.WriteHTML(w, replays)
	}
	return standings.WritePage(w, replays, report.PageOptions{Title: r.Match.Start.Game().Title(), Intro: "<p>No bot has played yet.</p>", GamesOnly: true})
}
