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
	"unicode"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/pgn"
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

// publish writes every file afresh from the stored work, so that none can depend on the order in which that was done.
func (r *run) publish(games []*game) (*Result, error) {
	r.number(games)
	standings, replays, err := r.summarise(games, nil)
	if err != nil {
		return nil, err
	}
	result := r.result(games, standings)
	write := func(name string, fill func(io.Writer) error) error {
		return safefile.Write(filepath.Join(r.Out, name), fill)
	}
	return result, errors.Join(
		write(gradesFile, func(w io.Writer) error { return r.writeGrades(w, result) }),
		write(overviewFile, func(w io.Writer) error { return r.writeOverview(w, result) }),
		write(gamesFile, func(w io.Writer) error { return writeGames(w, games) }),
		write(indexFile, func(w io.Writer) error { return r.writeIndex(w, standings, replays) }),
		r.writePages(games, result),
	)
}

// number gives the games their places in one schedule. They go by the public
// names, since an order by the real ones would give the aliases away.
func (r *run) number(games []*game) {
	names := func(g *game) []string {
		a, b := g.entrants[0].public(), g.entrants[1].public()
		return []string{min(a, b), max(a, b)}
	}
	slices.SortStableFunc(games, func(a, b *game) int { return slices.Compare(names(a), names(b)) })
	for pair := range slices.Chunk(games, 2) {
		slices.SortFunc(pair, func(a, b *game) int { return cmp.Compare(a.entrants[0].public(), b.entrants[0].public()) })
	}
	run := r.playKey()
	for i, g := range games {
		g.record.Slot = pgn.Slot{Run: run, Pair: i/2 + 1, Number: i + 1, Total: len(games)}
		g.record.SetTag("Event", "Foothold class")
	}
}

// shownTo is the game's record for one student or, with nil, for everyone. The
// reason for a forfeit can quote a bot's output, so only the bot's author is given it.
func (g *game) shownTo(s *student) *pgn.Game {
	if g.record.Reason == "" || g.forfeitedBy(s) && !g.record.BothForfeited() {
		return g.record
	}
	record := *g.record
	record.Reason = ""
	return &record
}

func (g *game) forfeitedBy(s *student) bool {
	loser, ok := g.record.Forfeited()
	return s != nil && (g.record.BothForfeited() || ok && g.entrants[loser].student == s)
}

func (r *run) summarise(games []*game, reader *student) (*report.Summary, *report.Replays, error) {
	tally, replays, options := report.NewTally(), &report.Replays{}, report.Options{}
	for _, g := range games {
		record := g.shownTo(reader)
		tally.Add(record)
		replays.Add(record)
	}
	if len(games) > 0 && reader == nil {
		options.Anchor = r.anchor()
	}
	summary, err := tally.Summary(options)
	return summary, replays, err
}

// anchor is a yardstick, so that a rating means the same from one run, and one year, to the next.
func (r *run) anchor() string {
	yardsticks := r.yardsticks()
	return cmp.Or(r.Match.Anchor, yardsticks[(len(yardsticks)-1)/2].Name)
}

func writeGames(w io.Writer, games []*game) error {
	out := bufio.NewWriter(w)
	for _, g := range games {
		_, _ = out.WriteString(g.shownTo(nil).PGN()) // Flush reports it.
	}
	return out.Flush()
}

// pageFile matches what pageName makes.
var pageFile = regexp.MustCompile(`(^|-)[0-9a-f]{8}\.html$`)

// pageName is safe on any system, and differs between two students of one name.
func (s *student) pageName() string {
	words := strings.FieldsFunc(s.name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.TrimLeft(fmt.Sprintf("%.40s-%.8s.html", strings.Join(words, "-"), s.identity()), "-")
}

// writePages also removes the pages of students who have gone.
func (r *run) writePages(games []*game, result *Result) error {
	folder := filepath.Join(r.Out, pagesFolder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	own, written := map[*student][]*game{}, map[string]bool{}
	for _, g := range games {
		for _, e := range g.entrants {
			own[e.student] = append(own[e.student], g)
		}
	}
	for i, s := range r.students {
		written[s.pageName()] = true
		page := r.newStudentPage(s, result.Students[i], len(result.standings.Players), own[s])
		if err := safefile.Write(filepath.Join(folder, s.pageName()), func(w io.Writer) error { return r.writePage(w, page, s, own[s]) }); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !written[entry.Name()] && pageFile.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}
