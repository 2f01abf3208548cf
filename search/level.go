package search

import "example.com/foothold/position"

// handicap weakens [Best] in ways that do not depend on the machine's speed.
type handicap struct {
	// depth is how many plies it looks ahead.
	depth int
	// noise is the standard deviation of its misjudgement of each move, in hundredths of a cell.
	noise float64
}

// level is a handicap for each game.
type level struct{ cotanak, towers handicap }

func (l level) in(game position.Game) (h handicap) {
	switch game {
	case position.Cotanak:
		h = l.cotanak
	case position.Towers:
		h = l.towers
	}
	return h
}

func (l level) depth(game position.Game) int { return l.in(game).depth }

var levels = [MaxLevel + 1]level{
	1:        {handicap{1, 3000}, handicap{1, 5000}},
	2:        {handicap{1, 500}, handicap{1, 1100}},
	3:        {handicap{1, 280}, handicap{1, 580}},
	4:        {handicap{1, 170}, handicap{1, 350}},
	5:        {handicap{2, 120}, handicap{1, 210}},
	6:        {handicap{3, 80}, handicap{1, 120}},
	7:        {handicap{4, 50}, handicap{2, 70}},
	8:        {handicap{6, 25}, handicap{3, 30}},
	9:        {handicap{9, 8}, handicap{6, 8}},
	MaxLevel: {handicap{maxDepth, 0}, handicap{maxDepth, 0}},
}

// weaken misjudges every move a little, so that a small mistake is likelier than a large one.
func (s *bestSearch) weaken() {
	const largest = infinity / 2
	noise := levels[s.options.Level].in(s.root.Game()).noise
	for i := range s.moves {
		s.moves[i].bias = max(-largest, min(int(noise*s.random.NormFloat64()), largest))
	}
}
