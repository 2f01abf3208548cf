package player

import (
	"fmt"
	"slices"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// The rules that a hint may remind a bot's author of.
const (
	MoveFormat  = "A move is a file letter and a rank number, as in: bestmove b6. a1 is the bottom-left cell."
	PassRule    = "A pass changes nothing on the board, and gives the turn to the opponent."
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

// Explanation tells a bot's author what went wrong, and what to try.
type Explanation struct {
	Message string   `json:"message"`
	Hints   []string `json:"hints,omitempty"`
}

// Explain words a fault as foothold check does. For a fault of [Bot.Move], give its turn and its reply's Word; otherwise nil and "".
func (c Config) Explain(fault *Fault, t *Turn, word string) Explanation {
	e := Explanation{Message: "It " + fault.Reason + "."}
	switch {
	case fault.How == pgn.IllegalMove && t != nil:
		return c.ExplainMove(t, word)
	case fault.How == pgn.NoStart && fault.Awaited == "":
		e.Message = "It cannot be started: " + fault.Reason + "."
	case fault.How == pgn.TimeForfeit:
		e.Hints = []string{"Times are in milliseconds, and a late move loses the game. Look at the clock inside the search, and stop a little early."}
	case fault.Awaited == "ugiok":
		e.Hints = []string{"The first line that an engine reads is ugi. It must answer with the line ugiok, and go on reading."}
	case fault.Awaited == "readyok":
		e.Hints = []string{"Answer isready with the line readyok, and ignore any command that you do not know."}
	case t != nil:
		e.Hints = c.FormatHints(t)
	}
	return e
}

// ExplainMove words a reply that is no legal move, and names the common mistakes under which it would have been one.
func (c Config) ExplainMove(t *Turn, word string) Explanation {
	if word == "" {
		return Explanation{"It sent bestmove with no move after it.", []string{MoveFormat}}
	}
	_, illegal := t.Now.ParseMove(word)
	hints := []string{MoveFormat}
	if move, err := position.ParseMove(word); err == nil {
		hints = append([]string{PlacementRule(t.Now.Game())}, c.likelyMistakes(t, move)...)
	}
	return Explanation{fmt.Sprintf("It sent bestmove %.20s, but %.400v.", word, illegal), append(hints, c.FormatHints(t)...)}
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

// FormatHints names what is special in how a turn's position was sent.
func (c Config) FormatHints(t *Turn) []string {
	switch {
	case c.BareFEN || t.Start != c.Start:
		return nil
	case slices.Contains(t.Moves, position.Pass):
		return []string{`The move list has "pass" in it. ` + PassRule}
	case len(t.Moves) <= 2:
		return []string{"If the engine reads only FENs and no move lists, add --fen, here and in matches."}
	}
	return nil
}
