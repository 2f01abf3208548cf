package grade

import (
	"math"
	"math/rand/v2"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// tweak changes one part of a [uct].
type tweak func(*uct)

func newUCT(tweaks ...tweak) *uct {
	u := textbookUCT()
	for _, tweak := range tweaks {
		tweak(&u)
	}
	return &u
}

// dearUCTs is how many of the last [correctUCTs] have playouts that cost several times as much.
const dearUCTs = 2

// correctUCTs span what a correct bot may choose. Those that go wrong soonest come first.
// The range of c takes in rewards of -1 to 1, and a 2 under the root.
func correctUCTs() []*uct {
	byMean := func(u *uct) { u.merit = mean }
	late := func(u *uct) { u.expandsLate = true }
	playouts := func(by chooser) tweak { return func(u *uct) { u.playout = by } }
	return []*uct{
		newUCT(explores(0.25)),
		newUCT(explores(2*math.Sqrt2), late),
		newUCT(explores(0.25), byMean, expands(readingOrder)),
		newUCT(explores(2*math.Sqrt2), byMean, expands(reversedReading)),
		newUCT(explores(0.35), late, expands(reversedReading)),
		newUCT(explores(0.7), byMean),
		newUCT(expands(listedOrder)),
		newUCT(explores(0.5), playouts(greedily(position.Position.Margin))),
		newUCT(explores(1), playouts(greedily(eval.Hard))),
	}
}

func explores(c float64) tweak { return func(u *uct) { u.c = c } }
func expands(o order) tweak    { return func(u *uct) { u.next = inOrder(o) } }

// inOrder takes the cell that an order tries first.
func inOrder(o order) chooser {
	return func(_ position.Position, cells position.Bitboard, _ *rand.Rand) position.Move {
		first := cells.First()
		for cell := range cells.Cells() {
			if o.place(cell) < o.place(first) {
				first = cell
			}
		}
		return first
	}
}

// greedily plays one of the moves that leave the opponent the lowest score.
func greedily(score func(position.Position) int) chooser {
	return func(p position.Position, cells position.Bitboard, random *rand.Rand) position.Move {
		lowest, tied := infinity, position.Bitboard(0)
		for cell := range cells.Cells() {
			value := score(p.Play(cell))
			if value < lowest {
				lowest, tied = value, 0
			}
			if value == lowest {
				tied |= cell.Bit()
			}
		}
		return tied.Random(random)
	}
}

// uctBug is a mistake that students make in a Monte Carlo search.
type uctBug struct {
	name, advice string
	// sought are the forms that positions are chosen to catch, and others those that any of the positions would.
	sought, others []tweak
	// fewPlayouts is set if the bug fades as the playouts grow.
	fewPlayouts bool
}

const selectionAdvice = "Select the child with the highest W/N + c·√(ln N′ / N), where N′ is the parent's visits."

func uctBugs() []uctBug {
	credits := func(side func(sides) position.Side) tweak { return func(u *uct) { u.credited = side } }
	// A reward that changes side at every step, but begins as if it were for another side than the leaf's.
	beginsFor := func(side func(sides) position.Side) tweak {
		return credits(func(s sides) position.Side { return s.moved ^ s.leaf ^ side(s) })
	}
	stopsAtPass := func(margin func(position.Position) int, inTree bool) tweak {
		return func(u *uct) { u.atPass, u.treeEndsAtPass = margin, inTree }
	}
	asked := func(s sides) position.Side { return s.asked }
	red := func(sides) position.Side { return position.Player1 }
	lost := func(position.Position) int { return -1 }
	eldest := func(n *uctNode, _ float64) float64 { return -float64(n.place) }
	first := func(o order) tweak { return func(u *uct) { u.next, u.urgency = inOrder(o), eldest } }
	selects := func(by rank) tweak { return func(u *uct) { u.urgency = by } }
	draws := func(wins func(sides) bool) tweak { return func(u *uct) { u.winsDraws = wins } }
	return []uctBug{
		{
			name: "no change of side in the back-up",
			advice: "Each node's reward is for the side that moved into it, so it turns round at every step up: " +
				"a win here is a loss for the parent. Otherwise the search expects the opponent to help.",
			sought: []tweak{credits(asked)},
			others: []tweak{
				credits(red), credits(func(s sides) position.Side { return s.leaf }),
				credits(func(s sides) position.Side { return s.leaf.Other() }),
			},
		},
		{
			name: "the reward is for the wrong side",
			advice: "A node's reward is for the side that moved into it, which is not the side to move there. " +
				"Score the finished playout for that side, whichever colour it is and whoever moved last.",
			others: []tweak{
				credits(func(s sides) position.Side { return s.moved.Other() }),
				credits(func(s sides) position.Side { return s.asked.Other() }),
				beginsFor(asked), beginsFor(red),
				beginsFor(func(s sides) position.Side { return s.last }),
				beginsFor(func(s sides) position.Side { return s.last.Other() }),
			},
		},
		{
			name: "no exploration",
			advice: selectionAdvice + " Print that second term: it is 0 if c is, if the parent's visits are never " +
				"counted, or after a division of integers.",
			sought: []tweak{explores(0)},
		},
		{
			name: "a playout that ends at a pass",
			advice: "A side with no placement passes, in a playout and in the tree. The game is over only when " +
				"neither side can place.",
			sought: []tweak{stopsAtPass(position.Position.Margin, false), stopsAtPass(lost, false)},
			others: []tweak{
				stopsAtPass(position.Position.Margin, true), stopsAtPass(lost, true),
				stopsAtPass(func(position.Position) int { return 0 }, false),
			},
		},
		{
			name: "always the first child",
			advice: "Give every move of a node a child before you select there, and then compare all the children, " +
				"both in selection and for the move to play.",
			others: []tweak{first(readingOrder), first(listedOrder), first(reversedReading), first(reversedListed)},
		},
		{
			name: "the highest upper bound is played at the root",
			advice: "The bonus is for choosing what to try next. Play the most visited move, or the one with the " +
				"best mean.",
			sought: []tweak{
				func(u *uct) { u.merit = upperBound },
				func(u *uct) { u.merit, u.c = upperBound, 0.6 }, // The less it explores, the less it shows.
			},
			others:      []tweak{func(u *uct) { u.merit, u.c = upperBound, 2 }},
			fewPlayouts: true,
		},
		{
			// Their misses are too much alike to tell these apart.
			name:   "selection goes by another formula, or by rewards that are not added up",
			advice: selectionAdvice + " W is the sum of the rewards of all the playouts that passed through the child.",
			others: []tweak{
				func(u *uct) { u.overwrites = true },
				func(u *uct) { u.rewardsLeafAlone = true },
				selects(func(n *uctNode, weight float64) float64 { return n.reward + weight/math.Sqrt(n.visits) }),
				selects(func(n *uctNode, weight float64) float64 { return upperBound(n, -weight) }),
				selects(func(n *uctNode, weight float64) float64 {
					return math.Floor(mean(n, 0)) + weight/math.Sqrt(n.visits) // a division of integers
				}),
				selects(func(n *uctNode, _ float64) float64 { return -n.visits }),
				selects(func(n *uctNode, weight float64) float64 { // The rewards are -1 to 1.
					return 2*n.reward - n.visits + weight/math.Sqrt(n.visits)
				}),
				func(u *uct) {
					u.urgency = func(n *uctNode, _ float64) float64 {
						return upperBound(n, u.c*math.Sqrt(math.Log(n.visits)))
					}
				},
			},
		},
		{
			name: "a close game is given the wrong result, as when a draw is taken for a win",
			advice: "A margin above 0 is a win, and one below 0 a loss. " +
				"A draw's reward lies halfway between theirs, for both sides.",
			others: []tweak{
				draws(func(sides) bool { return true }),
				draws(func(s sides) bool { return s.moved == s.asked }),
				draws(func(s sides) bool { return s.moved == position.Player1 }),
				draws(func(s sides) bool { return s.moved != position.Player1 }),
			},
		},
		{
			name: "the tree never grows below the root's moves",
			advice: "Go down for as long as every move of the node has a child, and add one child where you stop. " +
				"Keep it for the next playout.",
			others: []tweak{func(u *uct) { u.flat = true }},
		},
		{
			name:   "a leaf is scored with no playout, or too short a one",
			advice: "From the new child, play on until neither side can place, and score that position.",
			others: []tweak{func(u *uct) { u.skipsPlayout = true }},
		},
		{
			name:   "the worst move is played at the root",
			advice: "Play the move with the most visits, or the one with the highest mean.",
			others: []tweak{func(u *uct) { u.merit = func(n *uctNode, _ float64) float64 { return -n.visits } }},
		},
	}
}
