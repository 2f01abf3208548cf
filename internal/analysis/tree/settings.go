// Package tree is minimax and alpha-beta as a textbook has them, with no
// tricks, so that its counts can be checked by hand. It keeps what it
// visited, for drawing. docs/students/tree.md is the reference.
package tree

import (
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// MaxDepth is the longest game: a pass before every placement.
const MaxDepth = 2 * position.MaxSize * position.MaxSize

// Settings say which search to run.
type Settings struct {
	// Strategy must have a formula. Only [search.Weighted] uses Weights.
	Strategy search.Strategy
	Weights  eval.Weights
	Depth    int
	Method
}

// Method is the choices that change a search's work, but never its value.
// The zero value is alpha-beta with the moves as listed.
type Method struct {
	NoPruning bool  `json:"noPruning"`
	Order     Order `json:"order"`
	// Deepening searches to each depth in turn, and tries the last one's best line first.
	Deepening bool `json:"deepening"`
	// Table adds a transposition table, which each iteration begins empty.
	Table bool `json:"table"`
}

// Check refuses settings that cannot be searched.
func (s Settings) Check() error {
	_, err := s.formula()
	return err
}

func (s Settings) formula() (search.Formula, error) {
	if s.Depth < 0 || s.Depth > MaxDepth {
		return search.Formula{}, fmt.Errorf("depth %d is out of range: use 0 to %d", s.Depth, MaxDepth)
	}
	return s.Strategy.Formula(s.Weights)
}

// Order is the order in which a node tries its moves. Moves that tie stay as listed.
type Order uint8

// Listed is the order of query moves. The others go by the formula's value
// after each move, and best means best for the side that makes it.
const (
	Listed Order = iota
	BestFirst
	WorstFirst
)

var orderNames = []string{Listed: "listed", BestFirst: "best", WorstFirst: "worst"}

// Orders lists every order.
func Orders() []Order { return []Order{Listed, BestFirst, WorstFirst} }

// String is the order's name.
func (o Order) String() string { return orderNames[o] }

// MarshalText implements [encoding.TextMarshaler].
func (o Order) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads an order's name in any case, with or without "first" after it.
func (o *Order) UnmarshalText(text []byte) error {
	name := strings.TrimRight(strings.TrimSuffix(strings.ToLower(string(text)), "first"), " -_")
	index := slices.Index(orderNames, name)
	if index < 0 {
		return fmt.Errorf("unknown order %.80q: use one of %s", text, strings.Join(orderNames, ", "))
	}
	*o = Order(index)
	return nil
}
