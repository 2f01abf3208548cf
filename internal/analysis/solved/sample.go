package solved

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// patience is how many games in a row may bring nothing new before a ply is given up.
const patience = 1000

// Sample says which positions to draw. Each comes from a game of its own.
type Sample struct {
	Start position.Position
	Seed  uint64
	// FewestEmpty and MostEmpty bound the empty cells. Each number of them is one ply, if passes are not counted.
	FewestEmpty, MostEmpty int
	// Level, from 1 to [MaxLevel], plays the games as a person of that strength might. At 0 the moves are random.
	Level int
	// Keep, if not nil, chooses among the positions, as [Position.Matters] does.
	Keep func(Position) bool
	// MaxNodes, if not 0, passes over positions that take more. The sample then depends on the solver's state too.
	MaxNodes uint64
}

// MaxLevel is the strongest level whose games are quick and varied enough to draw from.
const MaxLevel = 7

// Positions yields distinct positions, one from each ply in turn, until no ply brings any more. It works only as they
// are asked for, in a fixed amount of memory. An error, such as the end of ctx, is the last thing yielded.
func (s Sample) Positions(ctx context.Context, exact *solver.Solver) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		d := drawer{Sample: s, exact: exact, random: rand.New(rand.NewPCG(s.Seed, 0)), seen: new(seenSet)}
		if s.Level > 0 {
			options := search.DefaultOptions()
			options.Level, options.Seed, options.Hash, options.OwnBook = s.Level, d.random.Uint64()|1, 1, false
			engine, err := search.New(options)
			if err != nil {
				yield(Position{}, err)
				return
			}
			defer engine.Close()
			d.engine = engine
		}
		d.drawAll(ctx, yield)
	}
}

// drawer is the state of one run through a sample.
type drawer struct {
	Sample
	exact  *solver.Solver
	engine *search.Engine // nil for random games
	random *rand.Rand
	seen   *seenSet
}

var errNoMore = errors.New("the ply has no more positions")

func (d drawer) drawAll(ctx context.Context, yield func(Position, error) bool) {
	var empties []int
	for empty := max(d.FewestEmpty, 1); empty <= min(d.MostEmpty, d.Start.Empty().Count()); empty++ {
		empties = append(empties, empty)
	}
	for len(empties) > 0 {
		d.random.Shuffle(len(empties), func(i, j int) { empties[i], empties[j] = empties[j], empties[i] })
		for i, empty := range slices.Backward(empties) {
			p, err := d.draw(ctx, empty)
			if errors.Is(err, errNoMore) {
				empties = slices.Delete(empties, i, i+1)
			} else if !yield(p, err) || err != nil {
				return
			}
		}
	}
}

func (d drawer) draw(ctx context.Context, empty int) (Position, error) {
	for range patience {
		p := d.playDownTo(ctx, empty)
		if ctx.Err() != nil {
			return Position{}, context.Cause(ctx)
		}
		if p.Over() || !d.seen.add(p) {
			continue
		}
		labelled, err := Label(ctx, d.exact, p, d.MaxNodes)
		if errors.Is(err, ErrTooHard) {
			continue
		}
		if err != nil || d.Keep == nil || d.Keep(labelled) {
			return labelled, err
		}
	}
	return Position{}, errNoMore
}

func (d drawer) playDownTo(ctx context.Context, empty int) position.Position {
	// No level's search comes near this. It stands in for the engine's limit of time, which would not repeat.
	limits := search.Limits{Nodes: 1_000_000}
	p := d.Start
	for p.Empty().Count() > empty && !p.Over() {
		if d.engine == nil {
			p = p.Play(p.Placements().Random(d.random))
		} else {
			p = p.Play(d.engine.Search(ctx, p, limits, nil).Move)
		}
	}
	return p
}

// QuickEmpty is the most empty cells at which a board's positions are solved in tens of milliseconds.
func QuickEmpty(start position.Position) int {
	const largestWithBook, largeCotanak = 6, 22
	all := start.Empty().Count()
	switch {
	case start.Game() == position.Towers:
		return min(all, 4*start.Size()+4)
	case start.Size() > largestWithBook:
		return largeCotanak
	}
	return all
}
