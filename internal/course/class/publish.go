package class

import (
	"cmp"
	"io"
	"slices"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/course/class/enrol"
	"example.com/foothold/internal/format/pgn"
)

// What the folder of results holds, besides the state.
const (
	gradesFile   = "grades.csv"
	importFile   = "import.csv"
	overviewFile = "students.csv"
	indexFile    = "index.html"
	gamesFile    = "games.pgn"
	pagesFolder  = "students"
)

// findings are all that the stages have found, from which the results are written.
type findings struct {
	*Config
	class    *enrol.Class
	students []student
	games    []*game
	// played has the keys of the games of this run.
	played map[string]bool
}

// outputs makes every file afresh from the stored work, so that none can depend on the order in which that was done.
func (f findings) outputs() (*Result, []output, error) {
	f.number()
	standings, replays, err := f.summarise(f.games, "")
	if err != nil {
		return nil, nil, err
	}
	result := f.result(standings)
	outputs := []output{
		{gradesFile, func(w io.Writer) error { return f.writeGrades(w, result) }},
		{importFile, func(w io.Writer) error { return f.writeImport(w, result) }},
		{overviewFile, func(w io.Writer) error { return f.writeOverview(w, result) }},
		{gamesFile, f.writeGames},
		{indexFile, func(w io.Writer) error { return f.writeIndex(w, standings, replays) }},
	}
	own := map[string][]*game{}
	for _, g := range f.games {
		for _, e := range g.entrants {
			own[e.key] = append(own[e.key], g)
		}
	}
	for i, s := range f.students {
		outputs = append(outputs, output{s.page, func(w io.Writer) error {
			page := f.newStudentPage(s, result.Students[i], len(standings.Players), own[s.key])
			return f.writePage(w, page, s, own[s.key])
		}})
	}
	return result, outputs, nil
}

// number gives the games their places in one schedule. They go by the public
// names, since an order by the real ones would give the aliases away.
func (f findings) number() {
	games := f.games
	names := func(g *game) []string {
		a, b := g.entrants[0].public, g.entrants[1].public
		return []string{min(a, b), max(a, b)}
	}
	slices.SortStableFunc(games, func(a, b *game) int { return slices.Compare(names(a), names(b)) })
	for pair := range slices.Chunk(games, 2) {
		slices.SortFunc(pair, func(a, b *game) int { return cmp.Compare(a.entrants[0].public, b.entrants[0].public) })
	}
	run := f.playKey()
	for i, g := range games {
		g.record.Slot = pgn.Slot{Run: run, Pair: i/2 + 1, Number: i + 1, Total: len(games)}
		g.record.SetTag("Event", "Foothold class")
	}
}

// shownTo is the game's record for the entry with a key or, with none, for everyone. The
// reason for a forfeit can quote a bot's output, so only the bot's author is given it.
func (g *game) shownTo(key string) *pgn.Game {
	if g.record.Reason == "" || g.forfeitedBy(key) && !g.record.BothForfeited() {
		return g.record
	}
	record := *g.record
	record.Reason = ""
	return &record
}

func (g *game) forfeitedBy(key string) bool {
	loser, ok := g.record.Forfeited()
	return key != "" && (g.record.BothForfeited() || ok && g.entrants[loser].key == key)
}

func (f findings) summarise(games []*game, reader string) (*report.Summary, *report.Replays, error) {
	tally, replays, options := report.NewTally(), &report.Replays{}, report.Options{}
	for _, g := range games {
		record := g.shownTo(reader)
		tally.Add(record)
		replays.Add(record)
	}
	if len(games) > 0 && reader == "" {
		options.Anchor = f.anchor()
	}
	summary, err := tally.Summary(options)
	return summary, replays, err
}

// anchor is a yardstick, so that a rating means the same from one run, and one year, to the next.
func (f findings) anchor() string {
	yardsticks := f.yardsticks()
	return cmp.Or(f.Match.Anchor, yardsticks[(len(yardsticks)-1)/2].Name)
}

func (f findings) writeGames(w io.Writer) error {
	for _, g := range f.games {
		if _, err := io.WriteString(w, g.shownTo("").PGN()); err != nil {
			return err
		}
	}
	return nil
}
