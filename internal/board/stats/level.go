package stats

import (
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	// FirstLevel suits someone who has not played.
	FirstLevel = 2
	// formGames is how many games against one opponent decide a change of level.
	formGames = 5
)

// nextLevel starts from the strength of the latest opponent. It goes up if that game was won and so
// were most of the last few against the same one, and down likewise, so that one lucky game does little.
func nextLevel(game position.Game, games []result) int {
	if len(games) == 0 {
		return FirstLevel
	}
	last := games[len(games)-1]
	level := last.opponent.NearestLevel(game)
	form := tallyOf(latest(those(games, func(g result) bool { return g.opponent == last.opponent }), formGames))
	switch {
	case last.margin > 0 && form.Wins > form.Losses:
		return min(level+1, search.MaxLevel)
	case last.margin < 0 && form.Losses > form.Wins:
		return max(level-1, search.MinLevel)
	default:
		return level
	}
}
