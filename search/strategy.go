package search

import (
	"fmt"
	"slices"
	"strings"
)

// Strategy is a way to choose moves. Every one plays both games.
type Strategy uint8

// Best is the strongest play that Foothold can find. The others are the classic
// strategies of the two games' first programs.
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
)

var strategyNames = []string{"best", "easy", "medium", "hard", "grabber", "limiter", "maximalist", "globalist", "classic"}

// Strategies lists every strategy, [Best] first.
func Strategies() []Strategy {
	all := make([]Strategy, len(strategyNames))
	for i := range all {
		all[i] = Strategy(i)
	}
	return all
}

// ParseStrategy reads a strategy's name in any case.
func ParseStrategy(name string) (Strategy, error) {
	index := slices.Index(strategyNames, strings.ToLower(name))
	if index < 0 {
		return Best, fmt.Errorf("unknown strategy %.80q: use one of %s", name, strings.Join(strategyNames, ", "))
	}
	return Strategy(index), nil
}

// String is the strategy's name.
func (s Strategy) String() string { return strategyNames[s] }
