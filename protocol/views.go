package protocol

import (
	"fmt"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// describe is the answer to d.
func describe(p position.Position) string {
	colour := p.Game().Colour
	red, other := position.Player1, position.Player2
	return fmt.Sprintf("%s%s\nMoves: %s\nCells: %s %d, %s %d, empty %d\nFEN: %s",
		p.Diagram(p.Placements()), status(p), moveList(p),
		colour(red), p.Pieces(red).Count(), colour(other), p.Pieces(other).Count(), p.Empty().Count(), p.FEN())
}

func status(p position.Position) string {
	colour := p.Game().Colour
	switch {
	case !p.Over():
		return colour(p.Turn()) + " to move"
	case p.Margin() == 0:
		return "The game is drawn"
	case p.Margin() > 0:
		return fmt.Sprintf("%s has won by %d", colour(p.Turn()), p.Margin())
	default:
		return fmt.Sprintf("%s has won by %d", colour(p.Turn().Other()), -p.Margin())
	}
}

// evalTable is the answer to eval.
func (s *session) evalTable(p position.Position) string {
	var rows []string
	row := func(name, red, other, note any) {
		rows = append(rows, strings.TrimSpace(fmt.Sprintf("%-16v %7v %7v   %v", name, red, other, note)))
	}
	redName, otherName := p.Game().Colour(position.Player1), p.Game().Colour(position.Player2)
	red, other := eval.TermsOf(p, position.Player1), eval.TermsOf(p, position.Player2)
	row("Term", redName, otherName, "")
	row("territory", red.Territory, other.Territory, "")
	row("mobility", red.Mobility, other.Mobility, "")
	row("connectivity", red.Connectivity, other.Connectivity, "")
	row("future expansion", red.Expansion, other.Expansion, "")
	row("Strategy", redName, otherName, status(p))
	for _, opinion := range s.engine.Opinions(p) {
		row(opinion.Strategy, scoreOf(opinion, position.Player1), scoreOf(opinion, position.Player2), position.JoinMoves(opinion.Moves))
	}
	return strings.Join(rows, "\n")
}

func scoreOf(opinion search.Opinion, side position.Side) any {
	if opinion.Scores == nil {
		return "-"
	}
	return opinion.Scores[side]
}
