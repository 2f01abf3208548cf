package tree

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search"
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
		root := s.recorder.add(0)
		value, _ := s.visit(p, 0, -Infinity, Infinity, result.Line, root)
		if s.err != nil {
			return Result{}, s.err
		}
		root.trim(s.recorder.Depth)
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

// Values is the exact value of each legal move, as listed, in a search of at least one ply.
// It ignores the settings' Method, which could change only the work.
func Values(ctx context.Context, p position.Position, settings Settings) ([]MoveValue, error) {
	settings.Method, settings.Depth = Method{Order: BestFirst}, max(1, settings.Depth)
	s, err := newSearcher(ctx, p, settings, math.MaxUint64)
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

type searcher struct {
	ctx     context.Context
	formula search.Formula
	method  Method
	side    position.Side
	depth   int
	// orderedPlies is how many plies from the root follow the method's order.
	orderedPlies    int
	nodes, maxNodes uint64
	recorder        recorder
	stack           []frame
	err             error
}

// frame is one ply's memory, which is used again by each node of that ply.
type frame struct {
	moves, line []position.Move
}

func newSearcher(ctx context.Context, p position.Position, settings Settings, maxNodes uint64) (*searcher, error) {
	formula, err := settings.formula()
	if err != nil {
		return nil, err
	}
	return &searcher{
		ctx: ctx, formula: formula, method: settings.Method, side: p.Turn(), depth: settings.Depth,
		orderedPlies: settings.Depth, maxNodes: maxNodes, stack: make([]frame, settings.Depth+1),
	}, nil
}

// visit searches a position, and describes it in node unless that is nil. It tries the line expected first.
func (s *searcher) visit(p position.Position, ply int, alpha, beta Limit, expected []position.Move, node *Node) (value int, bound Bound) {
	before := s.nodes
	s.count()
	s.stack[ply].line = s.stack[ply].line[:0]
	if ply == s.depth || p.Over() {
		value, bound = s.formula.Leaf(p, s.side, s.depth), Exact
	} else {
		value, bound = s.expand(p, ply, alpha, beta, expected, node)
	}
	if node != nil {
		node.FEN, node.Max, node.Over = p.FEN(), p.Turn() == s.side, p.Over()
		node.Alpha, node.Beta, node.Value, node.Bound, node.Nodes = alpha, beta, value, bound, s.nodes-before
	}
	return value, bound
}

// expand is fail-soft alpha-beta: it returns the best value that it saw, even outside the window.
func (s *searcher) expand(p position.Position, ply int, alpha, beta Limit, expected []position.Move, node *Node) (best int, bound Bound) {
	maximises := p.Turn() == s.side
	// A value is a hopeful bound if the mover might do better, and a doubtful one if it might do worse.
	hopeful, doubtful := Lower, Upper
	if !maximises {
		hopeful, doubtful = Upper, Lower
	}
	frame, moves := &s.stack[ply], s.orderMoves(p, ply, expected)
	for i, move := range moves {
		if alpha >= beta || s.err != nil {
			if node != nil {
				node.Cut = slices.Clone(moves[i:])
			}
			return best, hopeful
		}
		var rest []position.Move
		if i == 0 && len(expected) > 0 {
			rest = expected[1:]
		}
		value, childBound := s.visit(p.Play(move), ply+1, alpha, beta, rest, s.addChild(node, ply, move))
		if i == 0 || maximises && value > best || !maximises && value < best {
			best, bound = value, childBound
			frame.line = append(append(frame.line[:0], move), s.stack[ply+1].line...)
		} else if value == best && bound == doubtful {
			bound = childBound
		}
		switch {
		case s.method.NoPruning:
		case maximises:
			alpha = max(alpha, Limit(best))
		default:
			beta = min(beta, Limit(best))
		}
	}
	return best, bound
}

func (s *searcher) addChild(parent *Node, ply int, move position.Move) *Node {
	if parent == nil {
		return nil
	}
	child := s.recorder.add(ply + 1)
	if child != nil {
		child.Move = move.String()
		parent.Children = append(parent.Children, child)
	}
	return child
}

func (s *searcher) count() {
	const lookEvery = 1024
	s.nodes++
	switch {
	case s.err != nil:
	case s.nodes > s.maxNodes:
		s.err = ErrTooLarge
	case s.nodes%lookEvery == 0:
		s.err = s.ctx.Err()
	}
}

// orderMoves lists an unfinished game's moves in the order to try. The positions that it scores count as no nodes.
func (s *searcher) orderMoves(p position.Position, ply int, expected []position.Move) []position.Move {
	// This is the order of p.Moves, which would allocate.
	moves, placements := s.stack[ply].moves[:0], p.Placements()
	for file := range p.Size() {
		for rank := range p.Size() {
			if cell := position.Cell(file, rank); placements.Has(cell) {
				moves = append(moves, cell)
			}
		}
	}
	if len(moves) == 0 {
		moves = append(moves, position.Pass)
	}
	s.stack[ply].moves = moves
	if s.method.Order != Listed && ply < s.orderedPlies {
		sign := 1
		if (p.Turn() == s.side) == (s.method.Order == BestFirst) {
			sign = -1
		}
		var keys [position.Pass + 1]int
		for _, move := range moves {
			keys[move] = sign * s.formula.Leaf(p.Play(move), s.side, s.depth)
		}
		slices.SortStableFunc(moves, func(a, b position.Move) int { return cmp.Compare(keys[a], keys[b]) })
	}
	if len(expected) > 0 {
		copy(moves[1:], moves[:slices.Index(moves, expected[0])])
		moves[0] = expected[0]
	}
	return moves
}
