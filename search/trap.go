package search

import (
	"slices"
	"time"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// trapNodes bounds the work of setting a trap, however much time there is.
const trapNodes = 3_000_000

// trapper chooses among moves of equal exact margin: the one that leaves a
// fallible opponent most room to err. What it has no time to prove counts as no error.
type trapper struct {
	*bestSearch
	margin int
	// The work ends when so much time is spent, or so many nodes are searched.
	lastMoment time.Duration
	lastNode   uint64
}

// setTrap may replace the proved move with another of the same margin, and reports whether it searched.
func (s *bestSearch) setTrap() bool {
	if s.proved != 1 || s.options.MultiPV > 1 || len(s.moves) == 1 || s.limits.Depth != 0 || s.interrupted() {
		return false
	}
	t := trapper{s, s.moves[0].score / eval.Cell, min(s.target, s.deadline/4*3), s.nodes.Load() + trapNodes}

	// The replies that a shallow search likes say most for least work, so they come first.
	var equal []int
	room := make([]float64, len(s.moves))
	for i, m := range s.moves {
		if t.working() && (i == 0 || t.reaches(s.root, m.move, t.margin) == yes) {
			equal = append(equal, i)
			after := s.root.Play(m.move)
			room[i] = t.shareThatErrs(after, Hard.choices(after))
		}
	}
	if len(equal) < 2 {
		return true
	}
	for _, i := range equal {
		if t.interrupted() {
			break
		}
		after := s.root.Play(s.moves[i].move)
		room[i] += t.shareThatErrs(after, after.Placements())
	}
	if best := slices.Index(room, slices.Max(room)); best != 0 {
		s.proved = 0
		s.adopt(solver.Result{Lower: t.margin, Upper: t.margin, Move: s.moves[best].move}).proven = true
		s.proved = 1
	}
	return true
}

func (t trapper) working() bool {
	return !t.interrupted() && t.spent() < t.lastMoment && t.nodes.Load() < t.lastNode
}

// shareThatErrs is the share of the replies that are proved to lose ground.
func (t trapper) shareThatErrs(p position.Position, replies position.Bitboard) float64 {
	errors := 0
	for reply := range replies.Cells() {
		if t.reaches(p, reply, -t.margin) == no {
			errors++
		}
	}
	return float64(errors) / float64(max(1, replies.Count()))
}

type answer uint8

const (
	unknown answer = iota
	yes
	no
)

// reaches asks whether a move makes sure of a margin, which is cheaper than finding the move's own.
func (t trapper) reaches(p position.Position, move position.Move, margin int) answer {
	judge := func(r solver.Result) answer {
		switch {
		case r.Lower >= margin:
			return yes
		case r.Upper < margin:
			return no
		}
		return unknown
	}
	lower, upper := solver.Bounds(p.Play(move))
	if atOnce := judge(solver.Result{Lower: -upper, Upper: -lower}); atOnce != unknown || !t.working() {
		return atOnce
	}
	ctx, cancel := t.until(t.lastMoment)
	defer cancel()
	return judge(t.solve(ctx, p, solver.Request{
		Moves: move.Bit(), Guess: margin, MaxNodes: t.lastNode - t.nodes.Load(),
		Progress: func(r solver.Result) {
			if judge(r) != unknown {
				cancel()
			}
		},
	}))
}
