package class

import (
	"context"
	"fmt"
	"math"
	"time"

	"example.com/foothold/internal/arena/match"
)

// Rough costs for the estimate, each on one core.
const (
	buildCost  = 2 * time.Second
	gradeCost  = 15 * time.Second
	launchCost = 100 * time.Millisecond
	// searchCost is a guess at a move that no time limit binds.
	searchCost = 20 * time.Millisecond
)

// estimate recalls what earlier runs found, and says what is left to do if every new bot turns out to play.
func (r *run) estimate(context.Context) error {
	builds, grades, games := 0, 0, 0
	for _, s := range r.where((*student).playing) {
		if !r.recall(s) && s.build == nil {
			builds++
		}
		if s.status != BuildFailed && r.inShard(s.key) && !r.store.has(gradesKind, r.gradeKey(s)) {
			grades++
		}
	}
	entrants := r.entrants()
	if students := len(entrants) - len(r.Match.Players); students > 0 {
		for _, g := range r.games(entrants, r.pairings(entrants), map[[2]int]int{}) {
			if r.inShard(g.pair) && !r.store.has(gamesKind, g.key) {
				games++
			}
		}
		if games > 0 {
			games += r.swissRounds(students) * (students / 2) * r.Match.Games
		}
		if r.Match.Format == match.RoundRobin && students-1 > r.Opponents {
			r.notify("each student meets about %d of the %d classmates, drawn by lot; --opponents changes that", r.Opponents, students-1)
		}
	}
	submissions := count(len(r.where(func(s *student) bool { return s.submission != nil })), "submission")
	if builds+grades+games == 0 {
		r.notify("%s, with nothing new to build or grade", submissions)
		return nil
	}
	cores := r.Match.Concurrency
	turns := func(jobs int) time.Duration { return time.Duration((jobs + cores - 1) / cores) }
	total := turns(builds)*buildCost + turns(grades)*gradeCost + turns(games)*(launchCost+r.gameCost())
	r.notify("%s: %d to build, %d to grade and up to %s to play. That may take about %s, %d at a time",
		submissions, builds, grades, count(games, "game"), roughly(total), cores)
	return nil
}

// gameCost supposes that the board fills, and that the players use all their time.
func (r *run) gameCost() time.Duration {
	plies := time.Duration(max(1, r.Match.Start.Empty().Count()-r.Match.OpeningPlies))
	limit := r.Match.Limit
	byClock, byMove := 2*limit.Base+plies*limit.Increment, plies*limit.MoveTime
	switch {
	case byClock > 0 && byMove > 0:
		return min(byClock, byMove)
	case limit.Timed():
		return byClock + byMove
	}
	return plies * searchCost
}

func roughly(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return count(5*int(math.Ceil(d.Seconds()/5)), "second")
	case d < 2*time.Hour:
		return count(int(math.Ceil(d.Minutes())), "minute")
	}
	return count(int(math.Round(d.Hours())), "hour")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
