package solved

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/position"
)

// Version is that of the JSON. It changes when a key goes or changes its meaning.
const Version = 1

// WriteJSON writes one line of JSON Lines.
func (p Position) WriteJSON(out io.Writer) error {
	start, err := position.Start(p.Position.Game(), p.Position.Size())
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(struct {
		Version int             `json:"version"`
		Game    position.Game   `json:"game"`
		FEN     string          `json:"fen"`
		Ply     int             `json:"ply"`
		Margin  int             `json:"margin"`
		Best    []position.Move `json:"best"`
		Moves   []Move          `json:"moves"`
	}{
		Version, start.Game(), p.Position.String(), start.Empty().Count() - p.Position.Empty().Count(),
		p.Margin(), p.Best(), p.Moves,
	})
}

// WriteEPD writes one line of a suite.
func (p Position) WriteEPD(out io.Writer) error {
	var moves strings.Builder
	for _, m := range p.Moves {
		fmt.Fprintf(&moves, " %v=%d", m.Move, m.Margin)
	}
	_, err := fmt.Fprintf(out, "%v ;margin %d ;best %s ;moves%s\n",
		p.Position, p.Margin(), position.JoinMoves(p.Best()), &moves)
	return err
}
