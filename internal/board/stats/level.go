package stats

import (
	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	// FirstLevel suits someone who has not played.
	FirstLevel = 2
	// formGames is how many games against one opponent decide a change of level.
	formGames = 5
)

// nextLevel follows the games in order. A win raises it to the opponent's level, and to one more if most of the
// last few games against that opponent were won. A loss lowers it likewise. So a win never lowers it, a loss
// never raises it, and one lucky game does little.
func nextLevel(game position.Game, games []result) int {
	level := FirstLevel
	against := map[play.Player][]result{}
	for _, g := range games {
		against[g.opponent] = append(against[g.opponent], g)
		form, theirs := tallyOf(latest(against[g.opponent], formGames)), g.opponent.NearestLevel(game)
		switch {
		case theirs == 0:
		case g.margin > 0 && form.Wins > form.Losses:
			level = max(level, theirs+1)
		case g.margin > 0:
			level = max(level, theirs)
		case g.margin < 0 && form.Losses > form.Wins:
			level = min(level, theirs-1)
		case g.margin < 0:
			level = min(level, theirs)
		default:
			level = theirs
		}
		level = max(search.MinLevel, min(level, search.MaxLevel))
	}
	return level
}
