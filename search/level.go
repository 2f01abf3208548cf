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
type level [2]handicap

func (l level) depth(game position.Game) int { return l[game].depth }

var levels = [MaxLevel + 1]level{
	1:        {{1, 3000}, {1, 5000}},
	2:        {{1, 500}, {1, 1100}},
	3:        {{1, 280}, {1, 580}},
	4:        {{1, 170}, {1, 350}},
	5:        {{2, 120}, {1, 210}},
	6:        {{3, 80}, {1, 120}},
	7:        {{4, 50}, {2, 70}},
	8:        {{6, 25}, {3, 30}},
	9:        {{9, 8}, {6, 8}},
	MaxLevel: {{maxDepth, 0}, {maxDepth, 0}},
}

// weaken misjudges every move a little, so that a small mistake is likelier than a large one.
func (s *bestSearch) weaken() {
	const largest = infinity / 2
	noise := levels[s.options.Level][s.root.Game()].noise
	for i := range s.moves {
		s.moves[i].bias = max(-largest, min(int(noise*s.random.NormFloat64()), largest))
	}
}
