package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/format/pgn"
)

// sumUp is review --player.
func (c reviewCommand) sumUp(s streams, reviewer review.Reviewer) error {
	const namesShown = 20
	summary := review.NewSummary(c.Player)
	var names []string
	bad, err := c.eachGame(s, func(ctx context.Context, g *pgn.Game, number int) error {
		for _, name := range g.Players {
			if len(names) < namesShown && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		s.Progress(number, 0, "reviewing game")
		return summary.Add(ctx, reviewer, g, number)
	})
	switch {
	case err != nil:
		return err
	case summary.Games == 0:
		return usagef("no game was played by %q: the players include %.80q", c.Player, names)
	case c.JSON:
		err = json.NewEncoder(s.out).Encode(summary)
	default:
		summary.Print(s.out)
	}
	return cmp.Or(err, unreviewed(bad))
}
