package grade

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// habits are what a correct bot is free to choose.
type habits struct {
	minMax, failHard, strict, noPruning bool
	// order is "" for the listed one, or reading, reversed, random, best or worst.
	order string
	// ties is "" for the first best move, or last or random. Those two give each root move a full window.
	ties                   string
	deepens, table, scouts bool
	leavesOnly, mute       bool
	// score is the format of the score, and "" prints none.
	score string
	// everyMove prints a line for each root move, with no summary.
	everyMove bool
}

// student is a bot as a student might write it. It shares no code with the grader's models.
type student struct {
	habits
	bug     string
	formula search.Formula
	random  *rand.Rand

	me      position.Side
	nodes   int
	entries map[position.Position]entry
	// kept is the captures, by their taker, that were never taken back.
	kept [2]position.Bitboard
}

type entry struct{ depth, lower, upper int }

const huge = 1 << 20

func (s *student) Close() { s.entries = nil }

func (s *student) Ask(p position.Position, limits player.Limit) (reply check.Reply) {
	depth := limits.Depth
	switch s.bug {
	case "one ply short":
		depth = max(1, depth-1)
	case "one ply deep":
		depth++
	case "always depth 2":
		depth = 2
	}
	if limits.Depth == 0 {
		depth = 3
	}
	s.me, s.nodes, s.kept = p.Turn(), 0, [2]position.Bitboard{}
	if s.entries == nil { // It lasts from one position to the next.
		s.entries = map[position.Position]entry{}
	}
	moves := s.moves(p)
	if len(moves) == 1 || s.bug == "plays its first move" {
		return check.Reply{Move: moves[0]}
	}
	for d := 1; d <= depth; d++ {
		if d == depth || s.deepens {
			reply.Move = s.root(p, moves, d, &reply)
			moves = slices.Insert(slices.DeleteFunc(moves, func(m position.Move) bool { return m == reply.Move }), 0, reply.Move)
		}
	}
	return reply
}

func (s *student) print(reply *check.Reply, depth, value int) {
	if s.bug == "prints Red's score" && s.me != position.Player1 {
		value = -value
	}
	line := fmt.Sprintf("info depth %d nodes %d", depth, s.nodes)
	if s.score != "" {
		line += " score " + fmt.Sprintf(s.score, float64(value))
	}
	if !s.mute {
		reply.Info = append(reply.Info, player.ReadInfo(line))
	}
}

func (s *student) root(p position.Position, moves []position.Move, depth int, reply *check.Reply) position.Move {
	best, tied := -2*huge, []position.Move{}
	for _, move := range moves {
		alpha, value := max(best, -huge), 0
		if s.ties != "" && s.bug != "bounds tie at the root" {
			alpha = -huge
		}
		if s.minMax {
			value = s.minimax(p.Play(move), depth-1, alpha, huge)
		} else {
			value = s.try(p, move, depth-1, -huge, -alpha, move != moves[0])
		}
		if s.everyMove {
			s.print(reply, depth, value)
		}
		if value > best {
			best, tied = value, nil
		}
		if value == best {
			tied = append(tied, move)
		}
	}
	if !s.everyMove {
		s.print(reply, depth, best)
	}
	switch {
	case s.ties == "random":
		return tied[s.random.IntN(len(tied))]
	case s.ties == "last", s.bug == "bounds tie at the root":
		return tied[len(tied)-1]
	}
	return tied[0]
}

func (s *student) moves(p position.Position) []position.Move {
	moves := p.Moves()
	byFormula := func(a, b position.Move) int {
		return s.formula.Score(p.Play(b), p.Turn()) - s.formula.Score(p.Play(a), p.Turn())
	}
	switch s.order {
	case "reading":
		slices.Sort(moves)
	case "reversed":
		slices.Reverse(moves)
	case "random":
		s.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	case "best":
		slices.SortStableFunc(moves, byFormula)
	case "worst":
		slices.SortStableFunc(moves, func(a, b position.Move) int { return byFormula(b, a) })
	}
	return moves
}

// stop is the value for the root's mover, if the search ends at this node.
func (s *student) stop(p position.Position, depth int) (value int, stops bool) {
	over := p.Over() || s.bug == "a pass ends the game" && p.IsLegal(position.Pass)
	if stops = over || depth <= 0 || s.bug == "a pass is a leaf" && p.IsLegal(position.Pass); stops || !s.leavesOnly {
		s.nodes++
	}
	switch {
	case !stops:
		return 0, false
	case over && s.bug != "no end score" && (depth > 0 || s.bug != "depth tested first"):
		value = s.endScore(p)
	default:
		value = s.leafScore(p)
	}
	if s.bug == "scores for Red" && s.me != position.Player1 || s.bug == "scores for the mover" && p.Turn() != s.me {
		value = -value
	}
	return value, true
}

func (s *student) endScore(p position.Position) int {
	margin, value := p.MarginOf(s.me), eval.Finished(p)
	if p.Turn() != s.me && s.bug != "end scored for the mover" {
		value = -value
	}
	switch {
	case s.bug == "a win has no margin":
		return value - margin
	case s.bug == "the end is its margin":
		return margin
	case s.bug == "a draw is a loss" && margin == 0:
		return -10000
	case s.bug == "a win is a loss":
		return -value
	}
	return value
}

func (s *student) leafScore(p position.Position) int {
	own, enemy := eval.Terms{}, eval.Terms{}
	if s.bug != "" {
		mine := p
		if p.Turn() != s.me {
			mine = p.Swap()
		}
		own.Mobility, enemy.Mobility = mine.Placements().Count(), mine.Swap().Placements().Count()
	}
	value := s.formula.Score(p, s.me)
	switch s.bug {
	case "cells alone":
		return p.MarginOf(s.me)
	case "own placements only":
		return value + 3*enemy.Mobility
	case "a pass is a placement":
		return value + 3*(max(1, own.Mobility)-own.Mobility) - 3*(max(1, enemy.Mobility)-enemy.Mobility)
	case "mobility of the leaf's mover":
		if p.Turn() != s.me {
			return value - 6*(own.Mobility-enemy.Mobility)
		}
	case "halves the margin":
		return value - 10*p.MarginOf(s.me) + 10*(p.MarginOf(s.me)/2)
	case "counts its own cells":
		return value + 10*p.Pieces(s.me.Other()).Count()
	case "likes the a-file": // which the grader has no model of
		return value + 4*(p.Pieces(s.me)&0x0101010101010101).Count()
	}
	return value
}

func (s *student) cuts(alpha, beta int) bool {
	if s.bug == "cuts early" {
		alpha += 4
	}
	return !s.noPruning && (alpha > beta || alpha == beta && !s.strict)
}

func (s *student) childDepth(p position.Position, move position.Move, depth, tried int) int {
	switch {
	case s.bug == "a pass is free" && move == position.Pass:
		return depth
	case s.bug == "reduces late moves" && tried >= 3:
		return depth - 2
	case s.bug == "extends the last ply" && depth == 1 && tried == 0 && p.Empty().Count()%3 == 0:
		return depth
	}
	return depth - 1
}

// try is the value of a move, given the child's window.
func (s *student) try(p position.Position, move position.Move, depth, low, high int, later bool) int {
	if s.bug == "undo forgets a capture" {
		own, enemy := s.kept[p.Turn()]&p.Enemy(), s.kept[p.Turn().Other()]&p.Own()
		p = p.WithPieces(p.Own()^own^enemy, p.Enemy()^own^enemy)
		if move != position.Pass {
			defer func() {
				s.kept[p.Turn()] |= p.Captured(move)
				s.kept[p.Turn().Other()] &^= p.Captured(move)
			}()
		}
	}
	if later && high < huge && (s.scouts || s.bug == "never searches again") {
		value := -s.negamax(p.Play(move), depth, high-1, high)
		if value <= -high || value >= -low || !s.scouts {
			return value
		}
	}
	return -s.negamax(p.Play(move), depth, low, high)
}

func (s *student) key(p position.Position) position.Position {
	if s.bug == "the key lacks the mover" && p.Turn() != position.Player1 {
		return p.Swap()
	}
	if s.bug == "the key lacks the colours" {
		return p.WithPieces(p.Own()|p.Enemy(), 0)
	}
	return p
}

func (s *student) negamax(p position.Position, depth, alpha, beta int) int {
	if value, stops := s.stop(p, depth); stops && p.Turn() == s.me {
		return value
	} else if stops {
		return -value
	}
	if s.bug == "futility" && depth == 1 && s.formula.Score(p, p.Turn())+12 < alpha {
		return alpha
	}
	if s.bug == "null move" && depth > 1 && beta < huge && -s.negamax(p.Swap(), depth-2, -beta, 1-beta) >= beta {
		return beta
	}
	if s.bug == "the key lacks the depth" {
		e, ok := s.entries[p]
		if ok && e.lower == e.upper {
			return e.lower
		}
	}
	if e, ok := s.entries[s.key(p)]; ok && e.depth >= depth && (e.lower >= beta || e.lower == e.upper) {
		return e.lower
	} else if ok && e.depth >= depth && e.upper <= alpha {
		return e.upper
	}
	best, firstAlpha, moves := -huge, alpha, s.moves(p)
	switch s.bug {
	case "best starts at 0":
		best = 0
	case "infinity is 1000":
		best = -1000
	case "misses the last move":
		moves = moves[:max(1, len(moves)-1)]
	}
	for i, move := range moves {
		low, high := s.window(move, alpha, beta)
		value := s.try(p, move, s.childDepth(p, move, depth, i), low, high, i > 0)
		if s.bug == "no minus" || s.bug == "no minus after a pass" && move == position.Pass {
			value = -value
		}
		if s.bug == "breaks before it updates" && value >= beta {
			break
		}
		best = max(best, value)
		if s.bug == "cuts at alpha" && best >= alpha {
			break
		}
		if alpha = max(alpha, best); s.cuts(alpha, beta) {
			break
		}
	}
	if s.failHard {
		best = min(alpha, beta)
	}
	s.store(p, depth, best, firstAlpha, beta)
	return best
}

func (s *student) window(move position.Move, alpha, beta int) (int, int) {
	switch {
	case s.bug == "not swapped":
		return -alpha, -beta
	case s.bug == "not negated":
		return beta, alpha
	case s.bug == "half negated":
		return -beta, alpha
	case s.bug == "window unchanged", s.bug == "window unchanged by a pass" && move == position.Pass:
		return alpha, beta
	}
	return -beta, -alpha
}

func (s *student) store(p position.Position, depth, value, alpha, beta int) {
	e := entry{depth, value, value}
	switch {
	case s.bug == "bounds stored as values":
	case !s.table && !strings.HasPrefix(s.bug, "the key"):
		return
	case value <= alpha:
		e.lower = -huge
	case value >= beta:
		e.upper = huge
	}
	s.entries[s.key(p)] = e
}

func (s *student) minimax(p position.Position, depth, alpha, beta int) int {
	if value, stops := s.stop(p, depth); stops {
		return value
	}
	maximises := p.Turn() == s.me || s.bug == "the opponent helps"
	best := huge
	if maximises {
		best = -huge
	}
	for i, move := range s.moves(p) {
		value := s.minimax(p.Play(move), s.childDepth(p, move, depth, i), alpha, beta)
		switch {
		case maximises:
			best, alpha = max(best, value), max(alpha, value)
		case s.bug == "min updates alpha":
			best, alpha = min(best, value), max(alpha, value)
		case s.bug == "min cuts at beta" && value <= beta:
			return value
		default:
			best, beta = min(best, value), min(beta, value)
		}
		if s.cuts(alpha, beta) {
			break
		}
	}
	return best
}
