package playouts

import (
	"cmp"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/mcts"
)

// Playout is one playout, told in steps: one for each choice of its selection,
// or one if it had none to make, and then one each to expand, simulate and back up.
type Playout struct {
	Number int `json:"number"`
	// FirstStep counts from 1, through the whole search.
	FirstStep int `json:"firstStep"`
	// Before is the nodes that selection went through, from the root, each with its children as it found them.
	Before  []*Node  `json:"before"`
	Choices []Choice `json:"choices"`
	// Expanded is the move that got a child. There is none if selection came to a finished game.
	Expanded string          `json:"expanded,omitempty"`
	Rollout  []position.Move `json:"rollout"`
	// End is the finished game, and Margin is that of the side to move at the root.
	End    string `json:"end"`
	Margin int    `json:"margin"`
	// After is the nodes of Before and the new child, once the result is backed up.
	After []*Node `json:"after"`
}

func stepsOf(choices int) int { return max(1, choices) + 3 }

// Choice says why selection went to a child.
type Choice struct {
	Move   string `json:"move"`
	Reason Reason `json:"reason"`
	// Rival is the child with the best mean if the reason is the bonus, and otherwise the runner-up.
	Rival string `json:"rival,omitempty"`
}

// Reason is what settled a choice.
type Reason string

// The child is the only one; was drawn among equals; has the best mean too; or owes its lead to its bonus.
const (
	Only    Reason = "only"
	ByLot   Reason = "lot"
	ByMean  Reason = "mean"
	ByBonus Reason = "bonus"
)

// selected is the latest playout's path without the child that it added.
func (s *Search) selected() []*mcts.Node {
	path, _ := s.tree.Latest()
	last := len(path) - 1
	if path[last].Visits() == 1 {
		return path[:last]
	}
	return path
}

// Latest tells the latest playout.
func (s *Search) Latest() Playout {
	path, rollout := s.tree.Latest()
	var line []position.Move
	for _, node := range path[1:] {
		line = append(line, node.Move())
	}
	end, selected := s.start, len(s.selected())-1
	for _, move := range slices.Concat(line, rollout) {
		end = end.Play(move)
	}
	told := Playout{
		Number: s.Playouts(), FirstStep: s.earlierSteps + 1, Before: s.Along(line[:selected]), Choices: []Choice{},
		Expanded: position.JoinMoves(line[selected:]), Rollout: append([]position.Move{}, rollout...),
		End: end.FEN(), Margin: end.MarginOf(s.start.Turn()), After: s.Along(line),
	}
	s.takeBack(told, line)
	for ply := range selected {
		told.Choices = append(told.Choices, explain(told.Before[ply], line[ply].String()))
	}
	return told
}

// rewardAt is what the playout gave its node so many plies from the root.
func (p Playout) rewardAt(ply int) float64 {
	forRoot := mcts.Draw + float64(cmp.Compare(p.Margin, 0))/2
	if ply%2 == 0 {
		return mcts.Win - forRoot
	}
	return forRoot
}

// takeBack removes a playout from its Before. Which nodes to describe is known only once it has been made.
func (s *Search) takeBack(told Playout, line []position.Move) {
	forget := func(n *Node, ply int) {
		n.Visits--
		n.Reward -= told.rewardAt(ply)
		s.reckon(n)
	}
	for ply, node := range told.Before {
		switch {
		case ply+1 < len(told.Before):
			forget(node.child(told.Before[ply+1].Move), ply+1)
		case told.Expanded != "":
			node.Children = slices.DeleteFunc(node.Children, func(n *Node) bool { return n.Move == told.Expanded })
			node.Untried = append(node.Untried, line[ply])
			slices.SortFunc(node.Untried, func(a, b position.Move) int { return cmp.Compare(a.String(), b.String()) })
		}
		forget(node, ply)
	}
	copyBonuses(told.Before)
}

func explain(parent *Node, move string) Choice {
	const rounding = 1e-12
	chosen := parent.child(move)
	others := slices.DeleteFunc(slices.Clone(parent.Children), func(child *Node) bool { return child == chosen })
	if len(others) == 0 {
		return Choice{Move: move, Reason: Only}
	}
	runnerUp := slices.MaxFunc(others, func(a, b *Node) int { return cmp.Compare(a.upperBound(), b.upperBound()) })
	bestMean := slices.MaxFunc(others, func(a, b *Node) int { return cmp.Compare(a.Mean, b.Mean) })
	switch {
	case runnerUp.upperBound() > chosen.upperBound()-rounding:
		return Choice{move, ByLot, runnerUp.Move}
	case bestMean.Mean > chosen.Mean:
		return Choice{move, ByBonus, bestMean.Move}
	}
	return Choice{move, ByMean, runnerUp.Move}
}
