package match

import (
	"cmp"
	"iter"
	"slices"
)

// pairing is two players, by their place in the list.
type pairing = [2]int

// Fixture is one game to play.
type Fixture struct {
	// Number counts from 1 in a schedule, where games 2n-1 and 2n are pair n. Elsewhere it may be 0.
	Number int
	// Players are Red and the other side, by their place in [Config.Players].
	Players [2]int
	// Opening counts from 0. In a schedule it is the same in the nth pair of every pairing of a round.
	Opening int
	// Seed and Number fix both players' seeds.
	Seed uint64
}

func (f Fixture) pair() int { return (f.Number + 1) / 2 }

// round is pairings whose games may be played in any order. Only a Swiss has more than one.
type round struct {
	index    int
	pairings []pairing
	// pairs is for each pairing.
	pairs int
}

// fixtures gives every pairing its first pair before any its second, so that an unfinished run is fair.
func (r round) fixtures(seed uint64) iter.Seq[Fixture] {
	return func(yield func(Fixture) bool) {
		number := r.index * r.pairs * len(r.pairings) * 2
		for pair := range r.pairs {
			opening := r.index*r.pairs + pair
			for _, p := range r.pairings {
				if !yield(Fixture{number + 1, p, opening, seed}) || !yield(Fixture{number + 2, pairing{p[1], p[0]}, opening, seed}) {
					return
				}
				number += 2
			}
		}
	}
}

// Pairings is a round robin, or with hosts a gauntlet. Everyone meets one block
// of players that fits in the pool before the next, so that a large field relaunches few processes.
func Pairings(players, hosts int) [][2]int {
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
	default:
		return players * (players - 1) / 2 * c.Games
	}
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

// roundOf is a game's Round tag: the round of a Swiss, or else which of their pairs its two players are playing.
func (c *Config) roundOf(f Fixture) int {
	if c.Format == Swiss {
		return 1 + f.Opening*2/c.Games
	}
	return 1 + f.Opening
}
