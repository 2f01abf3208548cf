package tree

import (
	"cmp"
	"context"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

type searcher struct {
	ctx     context.Context
	formula search.Formula
	method  Method
	side    position.Side
	depth   int
	// orderedPlies is how many plies from the root follow the method's order.
	orderedPlies    int
	nodes, maxNodes uint64
	hits            uint64
	entries         int
	recorder        recorder
	stack           []frame
	err             error
}

// frame is one ply's memory, which is used again by each node of that ply.
type frame struct {
	moves, line []position.Move
	// table is nil if the method has none.
	table table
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
	stored, hit := s.probe(p, ply, alpha, beta)
	switch {
	case hit:
		value, bound = int(stored.value), stored.bound()
	case ply == s.depth || p.Over():
		value, bound = s.formula.Leaf(p, s.side, s.depth), Exact
	default:
		value, bound = s.expand(p, ply, alpha, beta, expected, node)
		s.store(p, ply, alpha, beta, value)
	}
	if node != nil {
		node.Hit = hit
		node.FEN, node.Max, node.Over = p.FEN(), p.Turn() == s.side, p.Over()
		node.Alpha, node.Beta, node.Value, node.Bound, node.Nodes = alpha, beta, value, bound, s.nodes-before
	}
	return value, bound
}

// expand is fail-soft alpha-beta: it returns the best value that it saw, even outside the window.
func (s *searcher) expand(p position.Position, ply int, alpha, beta Limit, expected []position.Move, node *Node) (best int, bound Bound) {
	maximises := p.Turn() == s.side
	// Under the first bound the mover might do better than the value, and under the second worse.
	mayGain, mayLose := Lower, Upper
	if !maximises {
		mayGain, mayLose = Upper, Lower
	}
	frame, moves := &s.stack[ply], s.orderMoves(p, ply, expected)
	for i, move := range moves {
		if alpha >= beta || s.err != nil {
			if node != nil {
				node.Cut = slices.Clone(moves[i:])
			}
			return best, mayGain
		}
		var rest []position.Move
		if i == 0 && len(expected) > 0 {
			rest = expected[1:]
		}
		value, childBound := s.visit(p.Play(move), ply+1, alpha, beta, rest, s.addChild(node, ply, move))
		if i == 0 || maximises && value > best || !maximises && value < best {
			best, bound = value, childBound
			frame.line = append(append(frame.line[:0], move), s.stack[ply+1].line...)
		} else if value == best && bound == mayLose {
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
