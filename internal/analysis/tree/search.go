package tree

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/foothold/position"
)

// ErrTooLarge ends a search that passes its limit of nodes.
var ErrTooLarge = errors.New("the tree has too many nodes")

// Result is what a search found.
type Result struct {
	Value int
	// Move is the first that was found to reach Value, or [position.NoMove] if the root is a leaf.
	Move position.Move
	// Line is the best play that was found, from Move on.
	Line []position.Move
	// Nodes counts every position visited, the root included, in all the iterations.
	Nodes uint64
	// Hits is how many of them the table ended.
	Hits uint64
	// Iterations has one search, or with deepening one for each depth.
	Iterations []Iteration
}

// Iteration is a search to one depth.
type Iteration struct {
	Depth int
	Move  position.Move
	Tree  *Node
	// DrawnDepth is the plies that Tree holds.
	DrawnDepth int
}

// Last is the deepest iteration.
func (r Result) Last() Iteration { return r.Iterations[len(r.Iterations)-1] }

// Search runs the textbook search.
func Search(ctx context.Context, p position.Position, settings Settings, drawing Drawing) (Result, error) {
	return SearchWithin(ctx, p, settings, drawing, math.MaxUint64)
}

// SearchWithin is [Search], but gives up with [ErrTooLarge] after so many nodes.
func SearchWithin(ctx context.Context, p position.Position, settings Settings, drawing Drawing, maxNodes uint64) (Result, error) {
	s, err := newSearcher(ctx, p, settings, maxNodes)
	if err != nil {
		return Result{}, err
	}
	first := settings.Depth
	if settings.Deepening {
		first = min(1, first)
	}
	var result Result
	for s.depth = first; s.depth <= settings.Depth; s.depth++ {
		s.recorder = recorder{Drawing: Drawing{max(0, min(drawing.Depth, s.depth)), drawing.Nodes}, atPly: make([]int, s.depth+1)}
		if settings.Table {
			s.emptyTable()
		}
		root := s.recorder.add(0)
		value, _ := s.visit(p, 0, -Infinity, Infinity, result.Line, root)
		if s.err != nil {
			return Result{}, s.err
		}
		root.trim(s.recorder.Depth)
		if settings.Table {
			root.traceHits(nil, map[string][]string{})
		}
		result.Hits = s.hits
		result.Value, result.Line, result.Nodes, result.Move = value, slices.Clone(s.stack[0].line), s.nodes, position.NoMove
		if len(result.Line) > 0 {
			result.Move = result.Line[0]
		}
		result.Iterations = append(result.Iterations, Iteration{s.depth, result.Move, root, s.recorder.Depth})
	}
	return result, nil
}

// MoveValue is a move's minimax value for the side that makes it, and the best play from that move on.
type MoveValue struct {
	Move  position.Move
	Value int
	Line  []position.Move
}

// valuesWithin is the exact value of each legal move, as listed, in a search of at least one ply.
// It ignores the settings' Method, which could change only the work.
func valuesWithin(ctx context.Context, p position.Position, settings Settings, maxNodes uint64) ([]MoveValue, error) {
	settings.Method, settings.Depth = Method{Order: BestFirst}, max(1, settings.Depth)
	s, err := newSearcher(ctx, p, settings, maxNodes)
	if err != nil {
		return nil, err
	}
	s.orderedPlies = settings.Depth - 1 // To order leaves costs more than to visit them.
	var values []MoveValue
	for _, move := range p.Moves() {
		value, _ := s.visit(p.Play(move), 1, -Infinity, Infinity, nil, nil)
		values = append(values, MoveValue{move, value, append([]position.Move{move}, s.stack[1].line...)})
	}
	return values, s.err
}
