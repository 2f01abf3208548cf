package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
)

const (
	// trendGames is how many games the trend shows, and recentGames how many of them it sets against those before.
	trendGames  = 50
	recentGames = 10
	// mostNamed is how many skipped records are named.
	mostNamed = 20
)

// Summary is all the statistics. Its JSON form is in docs/players/playing.md.
type Summary struct {
	File  string `json:"file"`
	Games int    `json:"games"`
	// Skipped counts the records that are left out, and Unreadable says why, for the first few.
	Skipped    int      `json:"skipped"`
	Unreadable []string `json:"unreadable"`
	Boards     []*Board `json:"boards"`
	// NextSide is the one that the person did not have in the latest game.
	NextSide position.Side `json:"-"`
}

// Board is the games of one kind and size.
type Board struct {
	Game      position.Game `json:"game"`
	Size      int           `json:"size"`
	Unaided   Results       `json:"unaided"`
	Assisted  Results       `json:"assisted"`
	Trend     Trend         `json:"trend"`
	NextLevel int           `json:"nextLevel"`
}

// Results is some games in all, by colour, and by opponent and colour.
type Results struct {
	Tally
	Colours   []Row `json:"colours"`
	Opponents []Row `json:"opponents"`

	games []result
}

// Row is the games with one colour, against one opponent or against all.
type Row struct {
	Opponent play.Player `json:"opponent,omitzero"`
	Colour   string      `json:"colour"`
	Tally
}

// Tally is from the person's side.
type Tally struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Resigned are among the losses. They have no margin, so MeanMargin is of the other games.
	Resigned   int     `json:"resigned"`
	MeanMargin float64 `json:"meanMargin"`
}

// Trend is the latest unaided games that were played out.
type Trend struct {
	// Margins has the oldest first.
	Margins []int `json:"margins"`
	Recent  Tally `json:"recent"`
	Earlier Tally `json:"earlier"`
}

// result is one game, from the person's side.
type result struct {
	opponent play.Player
	side     position.Side
	// margin is -1 for a resignation, of which only the sign counts.
	margin   int
	resigned bool
}

// NextLevel is the level that suits the person on a position's board.
func (s *Summary) NextLevel(p position.Position) int {
	if board := s.find(p); board != nil {
		return board.NextLevel
	}
	return FirstLevel
}

func (s *Summary) find(p position.Position) *Board {
	for _, board := range s.Boards {
		if board.Game == p.Game() && board.Size == p.Size() {
			return board
		}
	}
	return nil
}

func (s *Summary) skip(why error) {
	if s.Skipped++; s.Skipped <= mostNamed {
		s.Unreadable = append(s.Unreadable, why.Error())
	}
}

func (s *Summary) add(g *play.Game) {
	final := g.Position()
	board := s.find(final)
	if board == nil {
		board = &Board{Game: final.Game(), Size: final.Size()}
		s.Boards = append(s.Boards, board)
	}
	results := &board.Unaided
	if g.Assisted {
		results = &board.Assisted
	}
	side, _ := g.HumanSide()
	outcome := result{opponent: g.Players[side.Other()], side: side, margin: final.MarginOf(side)}
	if g.Resigned() {
		outcome.margin, outcome.resigned = -1, true
	}
	results.games = append(results.games, outcome)
	s.Games, s.NextSide = s.Games+1, side.Other()
}

func (s *Summary) finish() {
	slices.SortFunc(s.Boards, func(a, b *Board) int { return cmp.Or(cmp.Compare(a.Game, b.Game), a.Size-b.Size) })
	for _, board := range s.Boards {
		board.Unaided.finish(board.Game)
		board.Assisted.finish(board.Game)
		board.Trend, board.NextLevel = trendOf(board.Unaided.games), nextLevel(board.Game, board.Unaided.games)
	}
}

func (r *Results) finish(game position.Game) {
	// rows splits by colour the games against an opponent, or all of them for a person.
	rows := func(opponent play.Player) []Row {
		found := []Row{}
		for _, side := range []position.Side{position.Player1, position.Player2} {
			games := those(r.games, func(g result) bool {
				return g.side == side && (opponent == play.Human || g.opponent == opponent)
			})
			if len(games) > 0 {
				found = append(found, Row{opponent, strings.ToLower(game.Colour(side)), tallyOf(games)})
			}
		}
		return found
	}
	r.Tally, r.Colours, r.Opponents = tallyOf(r.games), rows(play.Human), []Row{}
	met := map[play.Player]bool{}
	for _, g := range r.games {
		met[g.opponent] = true
	}
	for _, opponent := range slices.SortedFunc(maps.Keys(met), play.Player.Compare) {
		r.Opponents = append(r.Opponents, rows(opponent)...)
	}
}

func tallyOf(games []result) Tally {
	t, sum := Tally{Games: len(games)}, 0
	for _, g := range games {
		if g.resigned {
			t.Resigned++
		} else {
			sum += g.margin
		}
		switch {
		case g.margin > 0:
			t.Wins++
		case g.margin < 0:
			t.Losses++
		default:
			t.Draws++
		}
	}
	if t.Games > t.Resigned {
		t.MeanMargin = math.Round(100*float64(sum)/float64(t.Games-t.Resigned)) / 100
	}
	return t
}

func trendOf(games []result) Trend {
	games = those(games, func(g result) bool { return !g.resigned })
	recent := latest(games, recentGames)
	t := Trend{Margins: []int{}, Recent: tallyOf(recent), Earlier: tallyOf(latest(games[:len(games)-len(recent)], recentGames))}
	for _, g := range latest(games, trendGames) {
		t.Margins = append(t.Margins, g.margin)
	}
	return t
}

func latest(games []result, count int) []result { return games[max(0, len(games)-count):] }

func those(games []result, keep func(result) bool) (kept []result) {
	for _, g := range games {
		if keep(g) {
			kept = append(kept, g)
		}
	}
	return kept
}
