package puzzle

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/position"
)

const (
	// fewestMoves keeps a puzzle from being a coin toss.
	fewestMoves = 3
	// sampleNodes passes over the positions that would keep a player waiting.
	sampleNodes = 200_000
	// patience is how many positions Make looks at for the wanted level, once it has a puzzle of any.
	patience = 30
	// ownNodes is the work for one position of a player's game, and mostTooHard how often it may fall short.
	ownNodes, mostTooHard = 500_000, 2
	// mostOwn is how many puzzles one game gives.
	mostOwn = 3
)

// sampleOf is games that are rich in puzzles of a level. Weaker players leave plainer chances, and in Towers closer
// games. Its usual board seldom has an easy puzzle, so those come from a smaller one.
func sampleOf(game position.Game, level int) solved.Sample {
	const easy, smallTowers = 4, 6
	// Stronger players of Çotanak meet in the same few games.
	const mostVaried = 5
	s := solved.Sample{Start: position.New(game), MaxNodes: sampleNodes}
	switch {
	case game == position.Cotanak:
		s.FewestEmpty, s.MostEmpty, s.Level = 14, 28, max(3, min(level, mostVaried))
	case level <= easy:
		s.Start, _ = position.Start(game, smallTowers) // fails only for a size that there is not
		s.FewestEmpty, s.MostEmpty, s.Level = 14, 28, 3
	default:
		s.FewestEmpty, s.MostEmpty, s.Level = 20, 36, 4
	}
	return s
}

// Make gives new puzzles with the goal [Win] or [Draw], at least one. It stops at one of the wanted level, but does
// not look long for it: a caller keeps the others, and asks again.
func (s *Setter) Make(ctx context.Context, game position.Game, level int, seed uint64) (made []Puzzle, err error) {
	sample, seen := sampleOf(game, level), 0
	sample.Seed = seed
	for p, err := range sample.Positions(ctx, s.exact) {
		if err != nil {
			return nil, err
		}
		seen++
		found, ok := in(p)
		if ok && found.Goal != Best && len(p.Moves) >= fewestMoves {
			if found, err = s.rated(ctx, found); err != nil {
				return nil, err
			}
			made = append(made, found)
		}
		if found.Level == level || len(made) > 0 && seen >= patience {
			break
		}
	}
	return made, nil
}

// Miss is a puzzle that a player met in a game, and did not solve.
type Miss struct {
	Puzzle
	Played position.Move
}

// Missed is a few of a side's mistakes in a game, those that changed its result first. It works back from the end
// for as long as the positions can be proved. moves[i] was played in positions[i].
func (s *Setter) Missed(
	ctx context.Context, positions []position.Position, moves []position.Move, side position.Side,
) (misses []Miss, err error) {
	tooHard := 0
	for ply := len(moves) - 1; ply >= 0 && tooHard < mostTooHard; ply-- {
		if positions[ply].Turn() != side {
			continue
		}
		p, err := solved.Label(ctx, s.exact, positions[ply], ownNodes)
		if errors.Is(err, solved.ErrTooHard) {
			tooHard++
			continue
		}
		if err != nil {
			return nil, err
		}
		found, ok := in(p)
		if ok && found.Answer != moves[ply] && len(p.Moves) >= fewestMoves {
			misses = append(misses, Miss{found, moves[ply]})
		}
	}
	order := []Goal{Win, Draw, Best}
	slices.SortStableFunc(misses, func(a, b Miss) int {
		return cmp.Compare(slices.Index(order, a.Goal), slices.Index(order, b.Goal))
	})
	misses = misses[:min(len(misses), mostOwn)]
	for i, miss := range misses {
		if misses[i].Puzzle, err = s.rated(ctx, miss.Puzzle); err != nil {
			return nil, err
		}
	}
	return misses, nil
}
