package review

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

const worstKept = 10

// phaseNames are the thirds in which the board fills.
var phaseNames = []string{"opening", "middle game", "endgame"}

// Summary is how well one player chose over many games. Make one with [NewSummary].
type Summary struct {
	Player string `json:"player"`
	Games  int    `json:"games"`
	// Others is some of the names in the games that the player had no part in.
	Others []string `json:"-"`
	Tally
	Phases []Phase `json:"phases"`
	// Worst is the ten moves that lost most, the worst first. The same move in the same position is listed once.
	Worst []Blunder `json:"worst"`
}

// Tally adds up the moves that a player chose: not those that were forced, nor a match's opening.
type Tally struct {
	Moves    int     `json:"moves"`
	Mistakes int     `json:"mistakes"`
	Lost     float64 `json:"lost"`
	PerMove  float64 `json:"perMove"`
	Exact    bool    `json:"exact"`
}

// Phase is the tally of one part of the game.
type Phase struct {
	Name string `json:"name"`
	Tally
}

// Blunder is a move that lost cells, and the position before it.
type Blunder struct {
	// GameNumber is the game's place among all those given, from 1.
	GameNumber int           `json:"gameNumber"`
	Opponent   string        `json:"opponent"`
	Game       position.Game `json:"game"`
	FEN        string        `json:"fen"`
	Entry
}

// NewSummary is that of no games.
func NewSummary(player string) Summary {
	s := Summary{Player: player, Tally: Tally{Exact: true}, Worst: []Blunder{}}
	for _, name := range phaseNames {
		s.Phases = append(s.Phases, Phase{name, s.Tally})
	}
	return s
}

// Player sums up the games in which a player took part.
func (r Reviewer) Player(ctx context.Context, games []*pgn.Game, name string) (Summary, error) {
	s := NewSummary(name)
	for i, g := range games {
		if err := s.Add(ctx, r, g, i+1); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s *Summary) isPlayer(name string) bool {
	return norm.NFC.String(name) == norm.NFC.String(s.Player)
}

// Add reviews the numbered game, if the player took part in it.
func (s *Summary) Add(ctx context.Context, r Reviewer, g *pgn.Game, number int) error {
	if !slices.ContainsFunc(g.Players[:], s.isPlayer) {
		const namesKept = 20
		s.Others = slices.Compact(slices.Sorted(slices.Values(append(s.Others, g.Players[:]...))))
		s.Others = s.Others[:min(len(s.Others), namesKept)]
		return nil
	}
	review, err := r.Game(ctx, g)
	if err != nil {
		return err
	}
	s.Games++
	p := g.Start
	for _, entry := range review.Moves {
		if s.isPlayer(g.Players[p.Turn()]) && !entry.Opening && p.Placements().Count() > 1 {
			filled := (p.Own() | p.Enemy()).Count()
			s.add(entry.Verdict)
			s.Phases[len(s.Phases)*filled/p.Board().Count()].add(entry.Verdict)
			s.rank(Blunder{number, g.Players[p.Turn().Other()], p.Game(), p.FEN(), entry})
		}
		p = p.Play(entry.Move)
	}
	return nil
}

func (t *Tally) add(v Verdict) {
	t.Moves++
	t.Lost, t.Exact = tenths(t.Lost+v.Loss), t.Exact && v.Exact
	t.PerMove = math.Round(100*t.Lost/float64(t.Moves)) / 100
	if v.Mistake {
		t.Mistakes++
	}
}

func (s *Summary) rank(b Blunder) {
	repeats := func(old Blunder) bool { return old.Game == b.Game && old.FEN == b.FEN && old.Move == b.Move }
	if b.Loss == 0 || slices.ContainsFunc(s.Worst, repeats) {
		return
	}
	s.Worst = append(s.Worst, b)
	slices.SortStableFunc(s.Worst, func(a, b Blunder) int { return cmp.Compare(b.Loss, a.Loss) })
	s.Worst = s.Worst[:min(len(s.Worst), worstKept)]
}

// Print writes the summary for a person to read.
func (s *Summary) Print(w io.Writer) {
	fmt.Fprintf(w, "Player %q, games %d\n%s\nForced moves and a match's opening moves are not counted.\n\n", s.Player, s.Games, legend)
	const row = "%-12v %6v %9v %11v %12v\n"
	fmt.Fprintf(w, row, "Phase", "Moves", "Mistakes", "Cells lost", "Lost a move")
	for _, phase := range append(slices.Clone(s.Phases), Phase{"all", s.Tally}) {
		perMove := fmt.Sprintf("%.2f", phase.PerMove)
		if phase.Moves == 0 {
			perMove = "-"
		} else if !phase.Exact {
			perMove = "~" + perMove
		}
		fmt.Fprintf(w, row, phase.Name, phase.Moves, phase.Mistakes, cells(phase.Lost, phase.Exact, ""), perMove)
	}
	if len(s.Worst) == 0 {
		fmt.Fprintln(w, "\nNo move lost a cell.")
		return
	}
	const worstRow = "%5v %5v %4v  %-6v  %-4v  %-5v  %v\n"
	fmt.Fprintf(w, "\nThe worst positions:\n"+worstRow, "Lost", "Game", "Move", "Played", "Best", "Reply", "FEN")
	for _, b := range s.Worst {
		reply := "-"
		if b.Reply != nil {
			reply = b.Reply.String()
		}
		fmt.Fprintf(w, worstRow, cells(b.Loss, b.Exact, ""), b.GameNumber, b.Number, b.Move, b.Best, reply, b.FEN)
	}
}
