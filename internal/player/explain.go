package player

import (
	"fmt"
	"slices"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// The rules that a hint may remind a bot's author of.
const (
	MoveFormat = "A move is a file letter and a rank number, as in: bestmove b6. a1 is the bottom-left cell."
	PassRule   = "A pass changes nothing on the board, and gives the turn to the opponent."
	TimeRule   = "Times are in milliseconds, and a late move loses the game. Look at the clock inside the search, " +
		"and stop a little early."
	CaptureRule = "A new cell that touches two of the mover's captures one enemy cell beside it that touches at most one of its own colour."
)

// PlacementRule says where a game lets the mover place.
func PlacementRule(game position.Game) (rule string) {
	switch game {
	case position.Cotanak:
		rule = "A move is an empty cell that shares an edge with one of the mover's. A corner does not count."
	case position.Towers:
		rule = "A move is an empty cell whose eight lines meet, as their nearest tower, more of the mover's than of the opponent's. A tie is not enough."
	}
	return rule
}

// Explain tells a bot's author what went wrong, and what to try. The turn is nil unless a move was asked for.
func (c Config) Explain(fault *Fault, t *Turn) (message string, hints []string) {
	switch {
	case fault.How == pgn.NoStart && fault.Err != nil:
		return "It cannot be started: " + fault.What() + ".", nil
	case fault.How == pgn.IllegalMove:
		hints = c.moveHints(t, fault.Word)
	case fault.How == pgn.TimeForfeit:
		hints = []string{TimeRule}
	case fault.Awaited == "ugiok":
		hints = []string{"The first line that an engine reads is ugi. It must answer with the line ugiok, and go on " +
			"reading."}
	case fault.newGame:
		hints = []string{"uginewgame comes before each game. It needs no reply, and the isready after it does."}
	case fault.How == pgn.NoStart:
		hints = []string{"Answer isready with the line readyok, and ignore any command that you do not know."}
	case t != nil:
		hints = c.formatHints(t)
	}
	return "It " + fault.What() + ".", hints
}

// moveHints names the common mistakes under which a word would have been a legal move.
func (c Config) moveHints(t *Turn, word string) []string {
	move, err := position.ParseMove(word)
	if err != nil {
		return []string{MoveFormat}
	}
	return slices.Concat([]string{PlacementRule(t.Now.Game())}, c.likelyMistakes(t, move), c.formatHints(t))
}

func (c Config) likelyMistakes(t *Turn, move position.Move) (hints []string) {
	if move == position.Pass {
		return []string{"Pass only when there is no such cell."}
	}
	suspect := func(plausible bool, format string, args ...any) {
		if plausible {
			hints = append(hints, fmt.Sprintf(format, args...))
		}
	}
	now, uncaptured := t.Now, t.Start
	for _, played := range t.Moves {
		uncaptured = uncaptured.WithPieces(uncaptured.Own()|played.Bit(), uncaptured.Enemy()).Swap()
	}
	early := len(t.Moves) < 4 // Later, so many cells are legal that a mirror image means nothing.
	flipped := position.Cell(move.File(), max(0, now.Size()-1-move.Rank()))
	suspect(early && now.Board().Has(move) && now.IsLegal(flipped), "%v would be legal: are its ranks upside down? a1 is the bottom-left cell.", flipped)
	suspect(now.Swap().IsLegal(move), "%v would be legal for %s: does it know whose turn it is?", move, now.Game().Colour(now.Turn().Other()))
	suspect(len(t.Moves) > 0 && c.Start.IsLegal(move), "%v would be legal at the start: does it read the whole position line?", move)
	suspect(!c.BareFEN && uncaptured.IsLegal(move), "%v would be legal if nothing had been captured. %s", move, CaptureRule)
	suspect(!now.Board().Has(move) || now == c.Start, "This is %s on %d×%[2]d. If the engine plays another game or size, add --game or --size.", now.Game().Title(), now.Size())
	return hints
}

// formatHints names what is special in how a turn's position was sent.
func (c Config) formatHints(t *Turn) []string {
	switch {
	case c.BareFEN || t.Start != c.Start:
		return nil
	case slices.Contains(t.Moves, position.Pass):
		return []string{`The move list has "pass" in it. ` + PassRule}
	case len(t.Moves) <= 2:
		return []string{"If the engine reads only FENs and no move lists, add ,fen=true after its command."}
	}
	return nil
}
