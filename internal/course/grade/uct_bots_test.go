package grade

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// gambler is a Monte Carlo bot as a student might write it. It shares no code with the grader's models.
type gambler struct {
	c float64
	// loss is the reward for one: 0, or -1.
	loss float64
	// doubled puts a 2 under the root, and allAtOnce gives a node all of its children on its second visit.
	doubled, allAtOnce, popsLast, bestMean bool
	// playouts is "" for random ones, or captures or mobile.
	playouts string
	bug      string

	random *rand.Rand
	me     position.Side
}

type twig struct {
	at           position.Position
	move         position.Move
	parent       *twig
	children     []*twig
	untried      []position.Move
	visits, wins float64
}

func (*gambler) Close() {}

func (g *gambler) Ask(p position.Position, limit player.Limit) check.Reply {
	playouts := int(limit.Nodes)
	if playouts == 0 {
		playouts = 1000
	}
	g.me = p.Turn()
	root := g.twig(p, position.NoMove, nil)
	for range playouts {
		leaf := g.descend(root)
		g.backUp(leaf, g.playOut(leaf.at))
	}
	pick := func(n *twig) float64 { return n.visits }
	switch {
	case g.bug == "plays the highest bound":
		pick = g.bound
	case g.bug == "plays the least visited":
		pick = func(n *twig) float64 { return -n.visits }
	case g.bug == "plays at random":
		pick = func(*twig) float64 { return g.random.Float64() }
	case g.bug == "plays the first child":
		pick = func(*twig) float64 { return 0 }
	case g.bestMean:
		pick = func(n *twig) float64 { return n.wins / max(1, n.visits) }
	}
	return check.Reply{Move: top(root.children, pick).move, Info: []player.Info{{Nodes: int64(playouts)}}}
}

func top(twigs []*twig, by func(*twig) float64) *twig {
	best, highest := twigs[0], by(twigs[0])
	for _, n := range twigs[1:] {
		if value := by(n); value > highest {
			best, highest = n, value
		}
	}
	return best
}

func (g *gambler) twig(p position.Position, move position.Move, parent *twig) *twig {
	n := &twig{at: p, move: move, parent: parent, untried: p.Moves()}
	if g.bug == "a pass ends the game" && p.IsLegal(position.Pass) {
		n.untried = nil
	}
	if g.bug == "the last move is never tried" && len(n.untried) > 1 {
		n.untried = n.untried[:len(n.untried)-1]
	}
	if g.popsLast {
		slices.Reverse(n.untried)
	} else if !g.allAtOnce {
		g.random.Shuffle(len(n.untried), func(i, j int) { n.untried[i], n.untried[j] = n.untried[j], n.untried[i] })
	}
	return n
}

func (g *gambler) bound(n *twig) float64 {
	if n.visits == 0 {
		return math.Inf(1)
	}
	under := math.Log(n.parent.visits) / n.visits
	if g.doubled {
		under *= 2
	}
	switch g.bug {
	case "no exploration":
		under = 0
	case "the log is of its own visits":
		under = math.Log(n.visits) / n.visits
	case "selects the first child":
		return 0
	case "selects at random":
		return g.random.Float64()
	case "the bonus is subtracted":
		return n.wins/n.visits - g.c*math.Sqrt(under)
	case "the wins are not divided":
		return n.wins + g.c*math.Sqrt(under)
	}
	return n.wins/n.visits + g.c*math.Sqrt(under)
}

func (g *gambler) descend(n *twig) *twig {
	for len(n.untried) == 0 && len(n.children) > 0 {
		n = top(n.children, g.bound)
	}
	if len(n.untried) == 0 || g.allAtOnce && n.visits == 0 || g.bug == "the tree is one ply deep" && n.parent != nil {
		return n
	}
	first := len(n.children)
	for more := true; more; more = g.allAtOnce && len(n.untried) > 0 {
		n.children = append(n.children, g.twig(n.at.Play(n.untried[0]), n.untried[0], n))
		n.untried = n.untried[1:]
	}
	return n.children[first]
}

func (g *gambler) playOut(p position.Position) position.Position {
	for !p.Over() && g.bug != "no playout" {
		moves := p.Moves()
		if moves[0] == position.Pass && (g.bug == "a pass ends the playout" || g.bug == "a pass ends the game") {
			break
		}
		g.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		switch {
		case g.playouts == "captures":
			p = p.Play(slices.MinFunc(moves, func(a, b position.Move) int { return p.Play(a).Margin() - p.Play(b).Margin() }))
		case g.playouts == "mobile" && g.random.IntN(4) > 0:
			p = p.Play(slices.MinFunc(moves, func(a, b position.Move) int { return eval.Maximalist(p.Play(a)) - eval.Maximalist(p.Play(b)) }))
		default:
			p = p.Play(moves[0])
		}
	}
	return p
}

func (g *gambler) backUp(leaf *twig, end position.Position) {
	for n := leaf; n != nil; n = n.parent {
		side := n.at.Turn().Other()
		switch g.bug {
		case "always its own reward":
			side = g.me
		case "the reward never turns":
			side = leaf.at.Turn().Other()
		case "the reward is the mover's":
			side = n.at.Turn()
		case "the reward is the last mover's":
			side ^= leaf.at.Turn() ^ end.Turn()
		}
		n.visits++
		winsDraws := g.bug == "a draw is a win" || g.bug == "a draw is Red's" && side == position.Player1
		switch margin := end.MarginOf(side); {
		case margin > 0, margin == 0 && winsDraws:
			n.wins++
		case margin < 0:
			n.wins += g.loss
		default:
			n.wins += (1 + g.loss) / 2
		}
	}
}
