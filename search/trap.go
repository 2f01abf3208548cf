package search

import (
	"slices"
	"time"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const (
	// trapNodes bounds the work of setting a trap, however much time there is.
	trapNodes = 1_000_000
	// trapHorizon is the most replies ahead that an error is looked for.
	trapHorizon = 5
	// modelNodes is about what it costs to ask [Hard] for its moves.
	modelNodes = 200
)

// trapper chooses among moves of equal exact margin: the one that leaves a
// fallible opponent most room to err. What it has no time to prove counts as no error.
type trapper struct {
	*bestSearch
	// The work ends when so much time is spent, or so many nodes are searched.
	lastMoment time.Duration
	lastNode   uint64
}

// setTrap may replace the proved move with another of the same margin, and reports whether it searched.
func (s *bestSearch) setTrap() bool {
	if s.proved != 1 || s.options.MultiPV > 1 || len(s.moves) == 1 || s.limits.Depth != 0 || s.interrupted() {
		return false
	}
	t := trapper{s, min(s.target, s.deadline/4*3), s.nodes.Load() + trapNodes}
	margin, proved := s.moves[0].score/eval.Cell, s.moves[0].move
	equal := []position.Move{proved}
	for _, m := range s.moves[1:] {
		if t.reaches(s.root, m.move, margin) == yes {
			equal = append(equal, m.move)
		}
	}
	if len(equal) > 1 {
		if chosen := t.choose(equal, margin); chosen != proved {
			s.proved = 0
			s.acceptProof(chosen, margin)
		}
	}
	return true
}

// choose adds two measures: the margin to expect against a shallow search, and
// the share of all replies that err. The cheapest and most telling work comes first.
func (t trapper) choose(equal []position.Move, margin int) position.Move {
	measure := func(of func(after position.Position) float64) (values []float64) {
		for _, move := range equal {
			values = append(values, of(t.root.Play(move)))
		}
		return values
	}
	prospects := measure(func(after position.Position) float64 { return t.prospect(after, margin, 1) })
	room := measure(func(after position.Position) float64 { return t.shareThatErrs(after, -margin) })
	for horizon := 2; horizon <= trapHorizon && t.working(); horizon++ {
		if further := measure(func(after position.Position) float64 { return t.prospect(after, margin, horizon) }); t.working() {
			prospects = further
		}
	}
	for i := range room {
		room[i] += prospects[i]
	}
	return equal[slices.Index(room, slices.Max(room))]
}

func (t trapper) working() bool {
	return !t.interrupted() && t.spent() < t.lastMoment && t.nodes.Load() < t.lastNode
}

// prospect is our mean margin once the opponent, who is to move, has made so many
// moves as [Hard] would. We are sure of margin, and never give any of it up.
func (t trapper) prospect(p position.Position, margin, horizon int) float64 {
	if lower, _ := solver.Bounds(p); !t.working() || -lower == margin || p.Placements() == 0 {
		return float64(margin)
	}
	t.nodes.Add(min(modelNodes, t.nodesLeft()))
	replies, sum := Hard.choices(p), 0.0
	for reply := range replies.Cells() {
		next := p.Play(reply)
		sure := t.marginOf(next, margin)
		best := float64(sure)
		for move := range next.Placements().Cells() {
			if horizon > 1 && t.working() && t.reaches(next, move, sure) == yes {
				best = max(best, t.prospect(next.Play(move), sure, horizon-1))
			}
		}
		sum += best
	}
	return sum / float64(replies.Count())
}

// shareThatErrs is the share of the mover's placements that are proved to fall short of its margin.
func (t trapper) shareThatErrs(p position.Position, margin int) float64 {
	replies, errors := p.Placements(), 0
	for reply := range replies.Cells() {
		if t.working() && t.reaches(p, reply, margin) == no {
			errors++
		}
	}
	return float64(errors) / float64(max(1, replies.Count()))
}

// marginOf is as much as can be proved of a margin that is known to be at least so much.
func (t trapper) marginOf(p position.Position, least int) int {
	if exact, _, ok := t.lookUp(p); ok {
		return exact
	}
	if !t.working() {
		return least
	}
	ctx, cancel := t.until(t.lastMoment)
	defer cancel()
	return max(least, t.solve(ctx, p, solver.Request{Guess: least + 1, MaxNodes: t.lastNode - t.nodes.Load()}).Lower)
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
	if exact, _, ok := t.lookUp(p.Play(move)); ok {
		lower, upper = exact, exact
	}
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
