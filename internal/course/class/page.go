package class

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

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
)

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("student").Funcs(template.FuncMap{
		"count": report.Count, "percent": report.Percent, "printable": textfile.Printable, "board": newBoard,
	}).Parse(studentTemplate))
})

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

func (f findings) newStudentPage(e entry, result Student, field int, games []*game) *studentPage {
	p := &studentPage{
		Student: result, Game: f.Match.Start.Game(), Field: field, Anchor: f.anchor(), Aliased: f.Aliases,
		Notes: e.notes, Advice: e.advice(), Grade: e.grade, Review: e.review,
	}
	if e.recipe != nil {
		p.Found, p.BuildCommand = e.found(), strings.Join(e.recipe.Build, " ")
	}
	if e.build != nil {
		p.BuildOutput = e.build.Output
	}
	if e.trial != nil {
		p.LastWords = e.trial.LastWords
	}
	if e.review != nil {
		p.Worst = e.review.Worst[:min(len(e.review.Worst), worstShown)]
	}
	// The first of each kind of forfeit comes before the second of any.
	seen, rank := map[string]int{}, map[int]int{}
	for _, g := range games {
		if g.forfeitedBy(e.key) {
			record, opponent := g.shownTo(e.key), g.entrants[0]
			if opponent.key == e.key {
				opponent = g.entrants[1]
			}
			how := string(record.Termination)
			rank[record.Slot.Number] = seen[how]
			seen[how]++
			p.Forfeits = append(p.Forfeits, forfeit{record.Slot.Number, opponent.public, how, record.Reason, record.Final().FEN(), g.lastWords})
		}
	}
	slices.SortStableFunc(p.Forfeits, func(a, b forfeit) int { return cmp.Compare(rank[a.Number], rank[b.Number]) })
	p.MoreForfeits = max(0, len(p.Forfeits)-forfeitsShown)
	p.Forfeits = p.Forfeits[:len(p.Forfeits)-p.MoreForfeits]
	return p
}

// found says what was taken for the bot.
func (e entry) found() string {
	language := ", in " + e.recipe.Language
	if e.recipe.Language == submission.Script {
		language = ""
	}
	return textfile.OneLine(fmt.Sprintf("The bot is %s%s. It is started with: %s", e.recipe.Entry, language, strings.Join(e.recipe.Run, " ")))
}

// advice is for what goes wrong in the class and not on the student's own machine.
func (e entry) advice() (advice []string) {
	if e.status == BuildFailed && e.recipe.Language == submission.Go {
		advice = append(advice, "A build has no network. If the bot imports anything but Go's standard library, as the Go starter does, "+
			"hand in go.mod and the vendor folder too. In a folder beside your clone of foothold, these commands make them: "+
			"go mod init mybot; go mod edit -replace example.com/foothold=../foothold; go mod tidy; go mod vendor")
	}
	if e.trial != nil && strings.Contains(e.trial.LastWords, "Read-only file system") {
		advice = append(advice, "A bot can write only to /tmp and, if the submission is small, to its own folder.")
	}
	return advice
}

func (f findings) writePage(w io.Writer, p *studentPage, e entry, games []*game) error {
	var intro strings.Builder
	if err := layout().ExecuteTemplate(&intro, "student", p); err != nil {
		return err
	}
	summary, replays, err := f.summarise(games, e.key)
	if err != nil {
		return err
	}
	return summary.WriteHTML(w, replays, report.PageOptions{
		Title: e.name, Intro: template.HTML(intro.String()), Style: template.CSS(studentStyle), GamesOnly: true, Player: e.public,
	})
}

func (f findings) writeIndex(w io.Writer, standings *report.Summary, replays *report.Replays) error {
	if standings.Games > 0 {
		return standings.WriteHTML(w, replays, report.PageOptions{})
	}
	return standings.WriteHTML(w, replays, report.PageOptions{Title: f.Match.Start.Game().Title(), Intro: "<p>No bot has played yet.</p>", GamesOnly: true})
}
