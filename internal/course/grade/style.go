package grade

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/foothold/position"
)

// style is the choices that change nothing in a correct search, and change how a broken one goes wrong.
type style struct {
	order    order
	rootLoop rootLoop
	cutTest  cutTest
	// deepens tries the choice of the depth before first.
	deepens bool
}

// cutTest is how a node sees that it may stop.
type cutTest int

const (
	// byAlpha raises α and then compares it with β.
	byAlpha cutTest = iota
	// byValue compares the best value with β.
	byValue
	// failHard does so too, and keeps the value that it returns inside the window.
	failHard
)

type rootLoop int

const (
	// fullWindows searches every root move with the widest window, and plays any of those that tie.
	fullWindows rootLoop = iota
	// fullWindowsFirst plays the first of them.
	fullWindowsFirst
	// ownLoop raises α from move to move, in code of its own.
	ownLoop
	// likeAnyNode shares its code, and so its bugs, with the nodes below.
	likeAnyNode
)

type order int

const (
	readingOrder order = iota
	listedOrder
	reversedReading
	reversedListed
	bestFirst
	worstFirst
	// shuffled and the numbers after it are different shuffles.
	shuffled
	orders = shuffled + 2
)

// exact is the style that gives every move's true value, under any bug that leaves pruning sound.
var exact = style{order: bestFirst, rootLoop: fullWindows}

// sampleStyles have each choice at least once. Positions are chosen to catch the bugs in these.
var sampleStyles = []style{
	{listedOrder, ownLoop, byAlpha, false},
	{listedOrder, fullWindows, failHard, false},
	{readingOrder, likeAnyNode, byAlpha, false},
	{readingOrder, ownLoop, byValue, false},
	{readingOrder, fullWindows, byAlpha, false},
	{bestFirst, ownLoop, byAlpha, false},
	{listedOrder, fullWindows, byAlpha, false},
	{bestFirst, ownLoop, byAlpha, true},
	{reversedListed, ownLoop, byAlpha, false},
	{shuffled, likeAnyNode, failHard, false},
}

// ordered is a node's children in an order. The caller must not change the list.
func (t *gameTree) ordered(n *node, by order) []*node {
	if n.sorted == nil {
		n.sorted = new([orders][]*node)
	}
	if n.sorted[by] == nil {
		children := t.expand(n)
		list := make([]*node, len(children))
		for i := range children {
			list[i] = &children[i]
		}
		slices.SortStableFunc(list, func(a, b *node) int { return cmp.Compare(by.key(a), by.key(b)) })
		n.sorted[by] = list
	}
	return n.sorted[by]
}

// key is lowest for the child that is tried first.
func (o order) key(child *node) int {
	switch o {
	case readingOrder, listedOrder, reversedReading, reversedListed:
		return o.place(child.move)
	case bestFirst:
		return child.value
	case worstFirst:
		return -child.value
	default:
		return child.hash(int(o))
	}
}

// place is the key of an order that goes by the cell alone.
func (o order) place(cell position.Move) int {
	place := int(cell)
	if o == listedOrder || o == reversedListed {
		place = 8*cell.File() + cell.Rank()
	}
	if o == reversedReading || o == reversedListed {
		return -place
	}
	return place
}

// hash is a number that looks random, is not negative, and is always the same for a position and a salt.
func (n *node) hash(salt int) int {
	return int(rand.NewPCG(uint64(n.Own()), uint64(n.Enemy())+uint64(salt)).Uint64() >> 33)
}
