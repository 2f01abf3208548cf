package class

import (
	"cmp"
	"math"
	"time"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/arena/report"
)

// Rough costs for the estimate, each on one core.
const (
	buildCost  = 2 * time.Second
	gradeCost  = 15 * time.Second
	launchCost = 100 * time.Millisecond
	// searchCost is a guess at a move that no time limit binds.
	searchCost = 20 * time.Millisecond
)

// estimate says what is left to do if every new bot turns out to play.
func (w *workshop) estimate(entries []entry) {
	entrants, games := w.entrants(entries), 0
	t, students := w.tournament(entrants), countOf(entries, entry.playing)
	if students > 0 {
		unplayed := func(g *game) bool { return !w.store.has(gamesKind, g.key) }
		games = countOf(w.gamesOf(entrants, t.Fixed, map[match.Pairing]int{}), unplayed)
	}
	if games > 0 {
		games += t.Rounds * (students / 2) * w.Match.Games
	}
	if w.Match.Format == match.RoundRobin && students-1 > w.Opponents {
		w.notify("each student meets about %d of the %d classmates, drawn by lot; --opponents changes that",
			w.Opponents, students-1)
	}
	builds := countOf(entries, func(e entry) bool { return e.playing() && e.bot == nil })
	grades := countOf(entries, func(e entry) bool {
		return (e.playing() || e.trial != nil) && e.grade == nil && w.inShard(e)
	})
	submissions := report.Count(countOf(entries, func(e entry) bool { return e.submission != nil }), "submission")
	if builds+grades+games == 0 {
		w.notify("%s, with nothing new to build or grade", submissions)
		return
	}
	turns := func(jobs int) time.Duration { return time.Duration((jobs + w.cores - 1) / w.cores) }
	total := turns(builds)*buildCost + turns(grades)*gradeCost + turns(games)*(launchCost+w.gameCost())
	w.notify("%s: %d to build, %d to grade and up to %s to play. That may take about %s, %d at a time",
		submissions, builds, grades, report.Count(games, "game"), roughly(total), w.cores)
}

// gameCost supposes that the board fills, and that the players use all their time.
func (c *Config) gameCost() time.Duration {
	plies := time.Duration(max(1, c.Match.Start.Empty().Count()-c.Match.OpeningPlies))
	limit := c.Match.Limit
	return cmp.Or(plies*limit.MoveTime, 2*limit.Base+plies*limit.Increment, plies*searchCost)
}

func roughly(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return report.Count(5*int(math.Ceil(d.Seconds()/5)), "second")
	case d < 2*time.Hour:
		return report.Count(int(math.Ceil(d.Minutes())), "minute")
	}
	return report.Count(int(math.Round(d.Hours())), "hour")
}
