package cli

import (
	"fmt"
	"io"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// solution is what was proved of a position and, with --all, of each move, best first.
type solution struct {
	solver.Result
	atLeast *int
	line    []position.Move
	moves   []solver.Result
}

// answers reports whether a result is all that was asked for.
func (s solution) answers(r solver.Result) bool {
	return r.Exact() || s.atLeast != nil && r.Settles(*s.atLeast)
}

func (s solution) status() string {
	switch {
	case !s.answers(s.Result):
		return "unsolved"
	case s.atLeast != nil:
		return "settled"
	default:
		return "solved"
	}
}

// print ends with the line that the protocol's solve would.
func (s solution) print(out io.Writer) {
	for _, r := range s.moves {
		fmt.Fprintf(out, "%v %s\n", r.Move, bounds(r))
	}
	if len(s.line) > 0 {
		fmt.Fprintf(out, "pv %s\n", position.JoinMoves(s.line))
	}
	switch status := s.status(); status {
	case "solved":
		fmt.Fprintf(out, "%s %s bestmove %v %s\n", status, bounds(s.Result), s.Move, effort(s.Result))
	case "settled":
		fmt.Fprintf(out, "%s lower %d upper %d bestmove %v %s\n", status, s.Lower, s.Upper, s.Move, effort(s.Result))
	default:
		fmt.Fprintf(out, "%s %s\n", status, bounds(s.Result))
	}
}

type boundsJSON struct {
	Lower int `json:"lower"`
	Upper int `json:"upper"`
	// Margin is null until the bounds meet.
	Margin *int `json:"margin"`
}

func newBoundsJSON(r solver.Result) boundsJSON {
	if r.Exact() {
		return boundsJSON{r.Lower, r.Upper, &r.Lower}
	}
	return boundsJSON{r.Lower, r.Upper, nil}
}

type moveJSON struct {
	Move string `json:"move"`
	boundsJSON
}

type solutionJSON struct {
	FEN    string `json:"fen"`
	Status string `json:"status"`
	boundsJSON
	AtLeast  *int       `json:"atLeast,omitempty"`
	BestMove *string    `json:"bestmove"`
	PV       []string   `json:"pv"`
	Moves    []moveJSON `json:"moves,omitempty"`
	Nodes    uint64     `json:"nodes"`
	Time     int64      `json:"time"`
	// Differs is how a suite's answer departs from this one.
	Differs string `json:"differs,omitempty"`
}

func (s solution) json(p position.Position) solutionJSON {
	j := solutionJSON{
		FEN: p.String(), Status: s.status(), boundsJSON: newBoundsJSON(s.Result),
		AtLeast: s.atLeast, PV: []string{}, Nodes: s.Nodes, Time: s.Elapsed.Milliseconds(),
	}
	if s.Move != position.NoMove {
		j.BestMove = new(s.Move.String())
	}
	for _, move := range s.line {
		j.PV = append(j.PV, move.String())
	}
	for _, r := range s.moves {
		j.Moves = append(j.Moves, moveJSON{r.Move.String(), newBoundsJSON(r)})
	}
	return j
}

func bounds(r solver.Result) string {
	if r.Exact() {
		return fmt.Sprintf("margin %d", r.Lower)
	}
	return fmt.Sprintf("lower %d upper %d", r.Lower, r.Upper)
}

func effort(r solver.Result) string {
	return fmt.Sprintf("nodes %d time %d", r.Nodes, r.Elapsed.Milliseconds())
}
