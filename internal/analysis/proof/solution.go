package proof

import (
	"fmt"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const solved, settled, unsolved = "solved", "settled", "unsolved"

// Solution is what was proved of a position.
type Solution struct {
	FEN    string `json:"fen"`
	Status string `json:"status"`
	Bounds
	AtLeast *int `json:"atLeast,omitempty"`
	// BestMove is nil in a finished game.
	BestMove *position.Move  `json:"bestmove"`
	Line     []position.Move `json:"pv"`
	// Moves is best first, if every move was asked about.
	Moves []MoveBounds `json:"moves,omitempty"`
	Effort
}

// String ends with the line that the protocol's solve would.
func (s Solution) String() string {
	var text strings.Builder
	for _, m := range s.Moves {
		fmt.Fprintf(&text, "%v %v\n", m.Move, m.Bounds)
	}
	if len(s.Line) > 0 {
		fmt.Fprintf(&text, "pv %s\n", position.JoinMoves(s.Line))
	}
	bounds, best := s.Bounds, position.NoMove
	if s.BestMove != nil {
		best = *s.BestMove
	}
	if s.Status == settled {
		bounds.Margin = nil
	}
	fmt.Fprintf(&text, "%s %v", s.Status, bounds)
	if s.Status != unsolved {
		fmt.Fprintf(&text, " bestmove %v %v", best, s.Effort)
	}
	return text.String()
}

// MoveBounds is what a move is worth to its maker.
type MoveBounds struct {
	Move position.Move `json:"move"`
	Bounds
}

// Bounds hold the mover's final margin.
type Bounds struct {
	Lower int `json:"lower"`
	Upper int `json:"upper"`
	// Margin is nil until the bounds meet.
	Margin *int `json:"margin"`
}

func boundsOf(r solver.Result) Bounds {
	if r.Exact() {
		return Bounds{r.Lower, r.Upper, &r.Lower}
	}
	return Bounds{r.Lower, r.Upper, nil}
}

func (b Bounds) String() string {
	if b.Margin != nil {
		return fmt.Sprintf("margin %d", *b.Margin)
	}
	return fmt.Sprintf("lower %d upper %d", b.Lower, b.Upper)
}

// Effort is what some work took.
type Effort struct {
	Nodes        uint64 `json:"nodes"`
	Milliseconds int64  `json:"time"`
	elapsed      time.Duration
}

func effortOf(r solver.Result) Effort { return Effort{r.Nodes, r.Elapsed.Milliseconds(), r.Elapsed} }

func (e *Effort) add(r solver.Result) {
	*e = effortOf(solver.Result{Nodes: e.Nodes + r.Nodes, Elapsed: e.elapsed + r.Elapsed})
}

func (e Effort) String() string { return fmt.Sprintf("nodes %d time %d", e.Nodes, e.Milliseconds) }
