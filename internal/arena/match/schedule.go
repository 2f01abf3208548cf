package match

import (
	"cmp"
	"slices"
)

// Pairing is two players, by their place in [Config.Players].
type Pairing = [2]int

// Fixture is one game to play.
type Fixture struct {
	// Number counts from 1 in a schedule, where games 2n-1 and 2n are pair n. Elsewhere it may be 0.
	Number int
	// Pair is shared with the game that has the colours swapped, and says whose shard both are.
	Pair uint64
	// Players has Red first.
	Players Pairing
	// Opening counts from 0. In a schedule it is the same in the nth pair of every Pairing of a round.
	Opening int
	// Seed and Number fix both players' seeds.
	Seed uint64
}

// Pairings is a round robin, or with hosts a gauntlet. Everyone meets one block
// of players that fits in the pool before the next, so that a large field relaunches few processes.
func Pairings(players, hosts int) []Pairing {
	var pairings []Pairing
	for a := range cmp.Or(hosts, players) {
		for b := max(a+1, hosts); b < players; b++ {
			pairings = append(pairings, Pairing{a, b})
		}
	}
	const block = spareSeats / 2 // Both games of a pair can run at once.
	slices.SortStableFunc(pairings, func(x, y Pairing) int { return x[1]/block - y[1]/block })
	return pairings
}

func (c *Config) tournament() Tournament {
	if c.Format == Swiss {
		return Tournament{Rounds: c.Rounds}
	}
	return Tournament{Fixed: Pairings(len(c.Players), c.Hosts), Shard: c.Shard}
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

func (c *Config) gamesInShard() int {
	if c.Shard.Count == 0 {
		return c.totalGames()
	}
	return (c.totalGames()/2 + c.Shard.Count - c.Shard.Number) / c.Shard.Count * 2
}

// roundOf is a game's Round tag: the round of a Swiss, or else which of their pairs its two players are playing.
func (c *Config) roundOf(f Fixture) int {
	if c.Format == Swiss {
		return 1 + f.Opening*2/c.Games
	}
	return 1 + f.Opening
}
