// Package review scores the moves of a position, and judges the moves of a game.
package review

import (
	"cmp"
	"context"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Analysis is what a search makes of every legal move.
type Analysis struct {
	// Moves has the best first. It is empty in a finished game.
	Moves []Scored `json:"moves"`
	Depth int      `json:"depth"`
	// Final is set when every score is exact.
	Final bool `json:"final"`
}

// Scored is a move and the final margin, in cells for the mover, that it leads to.
type Scored struct {
	Move  position.Move   `json:"move"`
	Score float64         `json:"score"`
	Exact bool            `json:"exact"`
	Line  []position.Move `json:"line"`
}

// Analyse scores every move at full strength, or those in limits.Moves.
func Analyse(ctx context.Context, engine *search.Engine, p position.Position, limits search.Limits) (Analysis, error) {
	return analyse(ctx, engine, p, limits, search.MaxMultiPV)
}

func analyse(ctx context.Context, engine *search.Engine, p position.Position, limits search.Limits, lines int) (Analysis, error) {
	options := engine.Options()
	options.Strategy, options.Level, options.MultiPV = search.Best, search.MaxLevel, lines
	if err := engine.SetOptions(options); err != nil {
		return Analysis{}, err
	}
	result := engine.Search(ctx, p, limits, nil)
	analysis := Analysis{Moves: []Scored{}, Depth: result.Depth, Final: true}
	for _, line := range result.Lines {
		analysis.Moves = append(analysis.Moves, Scored{line.Moves[0], tenths(float64(line.Score) / eval.Cell), line.Proven, line.Moves})
		analysis.Final = analysis.Final && line.Proven
	}
	slices.SortStableFunc(analysis.Moves, func(a, b Scored) int { return cmp.Compare(b.Score, a.Score) })
	return analysis, ctx.Err()
}
