package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// comparePerft holds one count to the rules. If it is wrong, it goes down to the cause.
func (s *session) comparePerft(l line, depth int) *problem {
	now := l.end()
	t, trouble := s.askPerft(l, depth)
	if trouble != nil || s.agrees(t, now, depth) {
		return trouble
	}
	exchange := s.exchange()
	missing, extra := t.differences(now)
	switch {
	case depth > 1 && now.Over():
		trouble = faultf("It counts %d for go perft %d in a finished game.", t.total, depth).hint(countingRule)
	case len(missing)+len(extra) > 0:
		trouble = wrongList(now, missing, extra)
	case depth == 1 && !t.itemised:
		trouble = faultf("It counts %d legal moves here, and should count %d.", t.total, len(now.Moves())).hint(
			player.PlacementRule(now.Game()), "To learn which move is wrong, list them. "+perftFormat)
	default:
		if deeper := s.descend(l, depth, t); deeper != nil {
			return deeper
		}
		trouble = s.wrongCount(now, depth, t)
	}
	if depth == 1 {
		trouble = s.blameMove(l, trouble)
	}
	trouble.Exchange = exchange
	if trouble.FEN == "" {
		trouble.Show(now, now.Placements(), "a legal move")
	}
	return trouble
}

const countingRule = "Perft counts sequences of exactly N moves. A forced pass is a move, and a game that ends sooner counts nothing."

// descend looks for the mistake one move further on.
func (s *session) descend(l line, depth int, t tally) *problem {
	if depth == 1 {
		return nil
	}
	suspects := l.end().Moves()
	if move := s.miscounted(t, l.end(), depth); move != position.NoMove {
		suspects = []position.Move{move}
	}
	for _, move := range suspects {
		if trouble := s.comparePerft(l.then(move), depth-1); trouble != nil {
			return trouble
		}
	}
	return nil
}

func wrongList(p position.Position, missing, extra []string) *problem {
	var parts, hints []string
	var starred position.Bitboard
	for _, name := range slices.Concat(missing, extra) {
		if move, err := position.ParseMove(name); err == nil {
			starred |= move.Bit()
		}
	}
	if len(missing) > 0 {
		parts = append(parts, "Missing: "+strings.Join(missing, " ")+".")
		hints = append(hints, whyLegal(p, missing[0]))
	}
	if len(extra) > 0 {
		parts = append(parts, "Extra: "+strings.Join(extra, " ")+".")
		if _, err := p.ParseMove(extra[0]); err != nil {
			hints = append(hints, err.Error()+".")
		} else {
			hints = append(hints, extra[0]+" is listed more than once.")
		}
	}
	trouble := faultf("Its list of legal moves is wrong here. %s", strings.Join(parts, " ")).hint(hints...)
	trouble.Show(p, starred, "a missing or extra move")
	if starred != 0 {
		trouble.hint(player.PlacementRule(p.Game()))
	}
	return trouble
}

func whyLegal(p position.Position, name string) string {
	move, _ := position.ParseMove(name) // one of our own
	if move == position.Pass {
		return "The mover cannot place but the opponent can, so its one move is pass."
	}
	own, enemy := p.Influence()
	return fmt.Sprintf("%v is legal: %s's influence there is %d/%d.", move, p.Game().Colour(p.Turn()), own.At(move), enemy.At(move))
}

// wrongCount is a count that is wrong though the counts that make it up, asked for alone, are right.
func (s *session) wrongCount(p position.Position, depth int, t tally) *problem {
	move := s.miscounted(t, p, depth)
	if move == position.NoMove {
		return faultf("Its total for go perft %d is %d, and should be %d.", depth, t.total, s.truePerft(p, depth)).hint(countingRule)
	}
	given := t.listed[slices.IndexFunc(t.listed, func(entry moveCount) bool { return entry.name == move.String() })].count
	trouble := faultf("In go perft %d it counts %d after %v, and should count %d.", depth, given, move, s.truePerft(p.Play(move), depth-1))
	if depth > 1 && !p.Play(move).Over() {
		trouble.hint("Given the position after that move, it counts right. So look at how its search plays moves and takes them back.", whatMoveDoes(p, move))
	}
	return trouble.hint(countingRule)
}

// blameMove tells a wrong move list from a wrong board. If the engine gets the list right
// from a FEN, it went astray in playing one of the moves: the latest that it cannot be given.
func (s *session) blameMove(l line, wrong *problem) *problem {
	if s.BareFEN {
		return wrong
	}
	for ply := len(l.moves); ply >= 0; ply-- {
		t, trouble := s.askPerft(l.from(ply), 1)
		switch {
		case trouble == nil && s.agrees(t, l.end(), 1):
			continue
		case trouble != nil || ply == len(l.moves):
			return wrong
		}
		before, move := l.upTo(ply).end(), l.moves[ply]
		blamed := faultf("It plays %v wrongly in this position, so its board is wrong from then on.", move).hint(whatMoveDoes(before, move))
		blamed.Show(before, move.Bit(), "the move")
		return blamed.hint("It shows at "+l.end().FEN()+":", wrong.Message)
	}
	return wrong.hint("Given this position as a FEN it is right, so look at its start position: " + l.start.FEN())
}

func whatMoveDoes(p position.Position, move position.Move) string {
	after := "The position after it is " + p.Play(move).FEN() + "."
	if move == position.Pass {
		return player.PassRule
	}
	if p.Game() == position.Cotanak {
		return whatIsCaptured(p, move) + " " + after
	}
	return after
}

func whatIsCaptured(p position.Position, move position.Move) string {
	const tie = "Of several such cells, the first is taken in this order: above, left, right, below."
	switch {
	case choosesCapture(p, move):
		return fmt.Sprintf("%v captures %v alone. %s", move, p.Captured(move).First(), tie)
	case captures(p, move):
		return fmt.Sprintf("%v captures %v. %s", move, p.Captured(move).First(), player.CaptureRule)
	}
	return fmt.Sprintf("%v captures nothing. %s", move, player.CaptureRule)
}
