// Package solvertest is what the tests of the solver's packages share: positions, and their true margins.
package solvertest

import (
	"flag"
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// The flags that choose the positions.
var (
	Rounds  = flag.Int("solver.rounds", 2000, "positions of each game and size to hold to minimax")
	Empties = flag.Int("solver.empties", 8, "the most empty cells in those positions")
	Seed    = flag.Uint64("solver.seed", 1, "their seed")
)

// Minimax is the margin by the rules alone. It remembers whole positions and prunes nothing.
type Minimax map[position.Position]int

// Margin is the mover's.
func (known Minimax) Margin(p position.Position) int {
	if margin, ok := known[p]; ok {
		return margin
	}
	best := -proof.Unbounded
	moves := p.Placements()
	switch {
	case moves != 0:
		for move := range moves.Cells() {
			best = max(best, -known.Margin(p.Play(move)))
		}
	case p.Over():
		best = p.Margin()
	default:
		best = -known.Margin(p.Play(position.Pass))
	}
	known[p] = best
	return best
}

// Played is a position from a random game.
func Played(random *rand.Rand, p position.Position, empties int) position.Position {
	for !p.Over() && p.Empty().Count() > empties {
		p = p.Play(p.Placements().Random(random))
	}
	return p
}

// Scattered is a position that no game reaches: noise of uneven colour around a clump of empty cells.
func Scattered(random *rand.Rand, p position.Position, empties int) position.Position {
	var empty position.Bitboard
	for empty.Count() < empties {
		cell := position.Cell(random.IntN(p.Size()), random.IntN(p.Size())).Bit()
		if empty.Touching()&cell != 0 || random.IntN(12) == 0 {
			empty |= cell
		}
	}
	own := position.Bitboard(random.Uint64())
	switch random.IntN(8) {
	case 0:
		own &= position.Bitboard(random.Uint64())
	case 1:
		own = own.TouchingTwice()
	case 2:
		own = -position.Bitboard(random.IntN(2))
	}
	return p.WithPieces(own&^empty, ^own&^empty)
}

// Mixed is a played or a scattered position of any size, with up to so many empty cells.
func Mixed(random *rand.Rand, game position.Game, empties int) position.Position {
	start, _ := position.Start(game, position.MinSize+random.IntN(5))
	if random.IntN(2) == 0 {
		return Played(random, start, 1+random.IntN(empties))
	}
	return Scattered(random, start, 1+random.IntN(empties))
}

// NewTeam is a team that is closed when the test ends.
func NewTeam(t testing.TB, bytes, threads int) *proof.Team {
	t.Helper()
	team, err := proof.NewTeam(bytes, threads)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(team.Close)
	return team
}
