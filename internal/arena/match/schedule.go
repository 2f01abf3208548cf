package match

import (
	"cmp"
	"iter"
	"slices"
)

// pairing is two players, by their place in the list.
type pairing [2]int

// fixture is one game of the schedule.
type fixture struct {
	// number counts from 1. Games 2n-1 and 2n are pair n.
	number int
	// players are Red and the other side.
	players pairing
	// opening is the same in a pair, and in the nth pair of every pairing of a round.
	opening int
}

func (f fixture) pair() int { return (f.number + 1) / 2 }

// round is pairings whose games may be played in any order. Only a Swiss has more than one.
type round struct {
	index    int
	pairings []pairing
	// pairs is for each pairing.
	pairs int
}

// fixtures gives every pairing its first pair before any its second, so that an unfinished run is fair.
func (r round) fixtures() iter.Seq[fixture] {
	return func(yield func(fixture) bool) {
		number := r.index * r.pairs * len(r.pairings) * 2
		for pair := range r.pairs {
			opening := r.index*r.pairs + pair
			for _, p := range r.pairings {
				if !yield(fixture{number + 1, p, opening}) || !yield(fixture{number + 2, pairing{p[1], p[0]}, opening}) {
					return
				}
				number += 2
			}
		}
	}
}

// fixedPairings is a round robin, or with hosts a gauntlet. Everyone meets one block
// of players that fits in the pool before the next, so that a large field relaunches few processes.
func fixedPairings(players, hosts int) []pairing {
	var pairings []pairing
	for a := range cmp.Or(hosts, players) {
		for b := max(a+1, hosts); b < players; b++ {
			pairings = append(pairings, pairing{a, b})
		}
	}
	const block = spareSeats / 2 // Both games of a pair can run at once.
	slices.SortStableFunc(pairings, func(x, y pairing) int { return x[1]/block - y[1]/block })
	return pairings
}

// totalGames is the length of the whole schedule, over all shards.
func (c *Config) totalGames() int {
	players := len(c.Players)
	switch c.Format {
	case Swiss:
		return c.Rounds * (players / 2) * c.Games
	case Gauntlet:
		return c.Hosts * (players - c.Hosts) * c.Games
	}
	return players * (players - 1) / 2 * c.Games
}

// inShard deals whole pairs to the shards in turn.
func (c *Config) inShard(number int) bool {
	return c.Shards == 0 || (number-1)/2%c.Shards == c.Shard-1
}

func (c *Config) gamesInShard() int {
	if c.Shards == 0 {
		return c.totalGames()
	}
	return (c.totalGames()/2 + c.Shards - c.Shard) / c.Shards * 2
}
