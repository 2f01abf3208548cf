package class

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/safefile"
)

// What the folder of results holds, besides the state.
const (
	gradesFile   = "grades.csv"
	overviewFile = "students.csv"
	indexFile    = "index.html"
	gamesFile    = "games.pgn"
	pagesFolder  = "students"
)

// findings are all that the stages have found, from which the results are written.
type findings struct {
	*Config
	entries []entry
	games   []*game
	// played has the keys of the games of this run.
	played map[string]bool
	sheet  *roster.Gradebook
	// single is set if the download is one student's own.
	single bool
}

// publish writes every file afresh from the stored work, so that none can depend on the order in which that was done.
func (f findings) publish() (*Result, error) {
	f.number()
	standings, replays, err := f.summarise(f.games, "")
	if err != nil {
		return nil, err
	}
	result := f.result(standings)
	write := func(name string, fill func(io.Writer) error) error {
		return safefile.Write(filepath.Join(f.Out, name), fill)
	}
	return result, errors.Join(
		write(gradesFile, func(w io.Writer) error { return f.writeGrades(w, result) }),
		write(overviewFile, func(w io.Writer) error { return f.writeOverview(w, result) }),
		write(gamesFile, func(w io.Writer) error { return writeGames(w, f.games) }),
		write(indexFile, func(w io.Writer) error { return f.writeIndex(w, standings, replays) }),
		f.writePages(result),
	)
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

func writeGames(w io.Writer, games []*game) error {
	out := bufio.NewWriter(w)
	for _, g := range games {
		_, _ = out.WriteString(g.shownTo("").PGN()) // Flush reports it.
	}
	return out.Flush()
}

// pageFile matches what pageName makes.
const pageFile = `(^|-)[0-9a-f]{8}\.html$`

// pageName is safe on any system, and differs between two students of one name.
func (e entry) pageName() string {
	return strings.TrimLeft(fmt.Sprintf("%s-%.8s.html", report.FileName(e.name), e.identity()), "-")
}

// writePages also removes the pages of students who have gone.
func (f findings) writePages(result *Result) error {
	folder := filepath.Join(f.Out, pagesFolder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	own, written := map[string][]*game{}, map[string]bool{}
	for _, g := range f.games {
		for _, e := range g.entrants {
			own[e.key] = append(own[e.key], g)
		}
	}
	for i, e := range f.entries {
		written[e.pageName()] = true
		page := f.newStudentPage(e, result.Students[i], len(result.standings.Players), own[e.key])
		if err := safefile.Write(filepath.Join(folder, e.pageName()), func(w io.Writer) error { return f.writePage(w, page, e, own[e.key]) }); err != nil {
			return err
		}
	}
	isPage := regexp.MustCompile(pageFile).MatchString
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !written[entry.Name()] && isPage(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}
