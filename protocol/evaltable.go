package protocol

import (
	"fmt"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/view"
	"example.com/foothold/search"
)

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
	row("Strategy", redName, otherName, view.Status(p))
	for _, opinion := range s.engine.Opinions(p) {
		if opinion.Strategy == search.MCTS {
			continue // It has no view without a search.
		}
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
