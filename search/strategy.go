package search

import (
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// Strategy is a way to choose moves. Every one plays both games.
type Strategy uint8

// Best is the strongest play that Foothold can find. Weighted is Hard with the
// weights of [Options]. MCTS is plain Monte Carlo tree search. The others are the classic
// strategies of the two games' first programs. The numbers are released, so a new strategy goes last.
const (
	Best Strategy = iota
	Easy
	Medium
	Hard
	Grabber
	Limiter
	Maximalist
	Globalist
	Classic
	Weighted
	MCTS
)

// method is a kind of search.
type method uint8

const (
	// byFormula is plain alpha-beta to a fixed depth. With neither kind of formula
	// and nothing to draw from, it plays at random.
	byFormula method = iota
	// byDeepening is ever deeper iterations, with attempts at a proof between them.
	byDeepening
	// byPlayouts is Monte Carlo tree search.
	byPlayouts
)

// definition is all that sets a strategy apart.
type definition struct {
	name   string
	method method
	// usesTime is set if it plays better for more time or nodes.
	usesTime bool
	// formula scores a position for its mover.
	formula func(eval.Weights, position.Position) int
	// moveFormula scores a placement without playing it.
	moveFormula func(position.Position, position.Move) int
	// depth is how far the formula looks unless told otherwise.
	depth int
	// ignoresEnd makes a search of one ply use the formula even on a finished game.
	ignoresEnd bool
	// tieBreaks narrow the tied moves in turn, each by its formula after the move.
	tieBreaks []Strategy
	// drawsFrom are the strategies of which one is picked at random for every move.
	drawsFrom []Strategy
}

var towersStrategies = []Strategy{Grabber, Limiter, Maximalist, Globalist}

var definitions = [...]definition{
	Best:       {name: "best", method: byDeepening, usesTime: true},
	Easy:       {name: "easy"},
	Medium:     {name: "medium", moveFormula: eval.Medium},
	Hard:       {name: "hard", formula: unweighted(eval.Hard), depth: 3},
	Grabber:    {name: "grabber", formula: unweighted(eval.Grabber), depth: 1, ignoresEnd: true, tieBreaks: towersStrategies},
	Limiter:    {name: "limiter", formula: unweighted(eval.Limiter), depth: 1, ignoresEnd: true, tieBreaks: towersStrategies},
	Maximalist: {name: "maximalist", formula: unweighted(eval.Maximalist), depth: 1, ignoresEnd: true, tieBreaks: towersStrategies},
	Globalist:  {name: "globalist", formula: unweighted(eval.Globalist), depth: 1, ignoresEnd: true, tieBreaks: towersStrategies},
	Classic:    {name: "classic", drawsFrom: towersStrategies},
	Weighted:   {name: "weighted", formula: eval.Weights.Score, depth: 3},
	MCTS:       {name: "mcts", method: byPlayouts, usesTime: true},
}

func unweighted(formula func(position.Position) int) func(eval.Weights, position.Position) int {
	return func(_ eval.Weights, p position.Position) int { return formula(p) }
}

// Strategies lists every strategy, [Best] first.
func Strategies() []Strategy {
	all := make([]Strategy, len(definitions))
	for i := range all {
		all[i] = Strategy(i)
	}
	return all
}

// ParseStrategy reads a strategy's name in any case.
func ParseStrategy(name string) (Strategy, error) {
	index := slices.IndexFunc(definitions[:], func(d definition) bool { return d.name == strings.ToLower(name) })
	if index < 0 {
		return Best, fmt.Errorf("unknown strategy %.80q: use one of %s", name, joinNames(Strategies()))
	}
	return Strategy(index), nil
}

func joinNames(strategies []Strategy) string {
	names := make([]string, len(strategies))
	for i, strategy := range strategies {
		names[i] = strategy.String()
	}
	return strings.Join(names, ", ")
}

// UsesTime reports whether the strategy thinks for as long as its limits let it.
// The others stop by themselves, and play the same on any machine.
func (s Strategy) UsesTime() bool { return s.check() == nil && definitions[s].usesTime }

// IsClassic reports whether the strategy chooses by a fixed formula, or at random.
func (s Strategy) IsClassic() bool { return s.check() == nil && definitions[s].method == byFormula }

// String is the strategy's name.
func (s Strategy) String() string {
	if s.check() != nil {
		return fmt.Sprintf("Strategy(%d)", s)
	}
	return definitions[s].name
}

func (s Strategy) check() error {
	if int(s) >= len(definitions) {
		return fmt.Errorf("there is no strategy number %d", s)
	}
	return nil
}
