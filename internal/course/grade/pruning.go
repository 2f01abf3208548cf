package grade

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

const (
	pruningPositions = 5
	// pruningDepth is the least at which a search can cut much if it gives each root move a full window and tries the worst move first.
	pruningDepth = 4
	// pruningDraws is how many positions those are picked from.
	pruningDraws = 200
	// pruningBudget is as [searchBudget]. Pruning shows only in a larger tree.
	pruningBudget = 80_000
	// wellUnder is the share of minimax's nodes up to which pruning is good, and notUnder that from which it can be a fault.
	wellUnder, notUnder = 0.75, 0.95
	// poorMargin allows for a correct search that does somewhat worse than any order that is modelled.
	poorMargin = 1.15
)

// pruningQuestion is a search in which even a poor alpha-beta prunes much.
type pruningQuestion struct {
	question
	// unpruned is every count of it that minimax might print.
	unpruned []int
	// textbook is the nodes of alpha-beta in the listed order.
	textbook int
	// poorest is the nodes of the poor alpha-beta in the order that suits it least.
	poorest int
}

func (q pruningQuestion) poorShare() float64 { return float64(q.poorest) / float64(q.size.nodes) }

func (e *Exam) choosePrunings() []pruningQuestion {
	var drawn []pruningQuestion
	random, depth, seen := e.random(pruningStep), pruningDepth, map[position.Position]bool{}
	for range 30 * pruningDraws {
		p := e.randomPosition(depth+4, random)
		limit := pruningBudget / nodeCost(p)
		size := measure(p, depth, limit)
		if !hasChoice(p) || size.nodes > limit || size.nodes < min(limit/3, 10*p.Board().Count()) || seen[p] {
			continue
		}
		seen[p] = true
		if drawn = append(drawn, e.newPruningQuestion(p, depth, size)); len(drawn) == pruningDraws {
			break
		}
	}
	slices.SortStableFunc(drawn, func(a, b pruningQuestion) int { return cmp.Compare(a.poorShare(), b.poorShare()) })
	chosen := drawn[:min(len(drawn), pruningPositions)]
	slices.SortStableFunc(chosen, func(a, b pruningQuestion) int { return smallerFirst(a.question, b.question) })
	return chosen
}

func (e *Exam) newPruningQuestion(p position.Position, depth int, size treeSize) pruningQuestion {
	q, tree := e.newQuestion(p, depth, size)
	textbook := newModel(tree, style{order: listedOrder, rootLoop: likeAnyNode})
	textbook.run(depth)
	// The poor one deepens, cuts only on >, gives each root move a full window, and may have any order.
	poorest := 0
	for order := range orders {
		poor := newModel(tree, style{order: order}, everywhere(func(r *nodeRules) {
			r.cuts = func(_, beta, best int) bool { return best > beta }
		}))
		for d := 1; d <= depth; d++ {
			poor.run(d)
		}
		poorest = max(poorest, poor.nodes)
	}
	return pruningQuestion{q, minimaxCounts(p, depth), 1 + textbook.nodes, poorest}
}

// minimaxCounts are its nodes, leaves, evaluations and inner nodes, for the last depth and for all depths together.
func minimaxCounts(p position.Position, depth int) []int {
	var last, all [4]int
	for d := 1; d <= depth; d++ {
		size := measure(p, d, math.MaxInt)
		last = [4]int{size.nodes, size.leaves(), size.horizon, size.nodes - size.leaves()}
		for i, n := range last {
			all[i] += n
		}
	}
	return slices.Concat(last[:], all[:])
}

func (s *sitting) gradePruning() Step {
	var counted []pruningQuestion
	var answers []answer
	nodes, all, poorest := 0.0, 0, 0
	for _, q := range s.prunings {
		a := s.ask(q.question)
		if a.Fault != nil {
			step := stepf(check.Fault, 0, "It gave no legal move at depth %d.", q.depth)
			s.show(&step, a, a.Placements(), "a legal move")
			return step
		}
		if a.badNodes != "" {
			return s.uncounted(fmt.Sprintf("Its count of nodes, %.20q, cannot be read as a number.", a.badNodes))
		}
		if a.nodes == 0 {
			return s.uncounted("It reports no nodes.")
		}
		s.bot.Close() // A counter that is never reset is no fault of the search.
		counted, answers = append(counted, q), append(answers, a)
		nodes, all, poorest = nodes+a.nodes, all+q.size.nodes, poorest+q.poorest
	}
	what := fmt.Sprintf("It counts %.0f nodes in %d searches of depth %d, where minimax visits %d.", nodes, len(answers), answers[0].depth, all)
	share := nodes / float64(all)
	searchesRight := len(s.searched) > 0 && !slices.ContainsFunc(s.searched, isWrong)
	switch {
	case !searchesRight && s.seesPastDepth():
		step := stepf(check.Fault, 0, "Its nodes say nothing of pruning, since it does not search to the depth that "+
			"it is given.")
		step.name(&ignoredDepth)
		return step
	case countsLikeMinimax(counted, answers):
		return s.pruningFault(what, "no pruning: its counts are those of minimax", counted, answers)
	case share >= notUnder && nodes > poorMargin*float64(poorest):
		return s.pruningFault(what, "little or no pruning", counted, answers)
	case share > wellUnder:
		step := stepf(check.Warning, 1, "%s So it prunes, but little.", what)
		step.Hints = []string{"Cut as soon as α ≥ β, hand α on from one root move to the next, and try the most promising moves first."}
		return step
	case slices.ContainsFunc(answers, func(a answer) bool { return a.nodes < float64(a.Placements().Count()) }):
		return s.uncounted(what + " That is fewer than the legal moves, so it does not count its search.")
	}
	return stepf(check.OK, 1, "%s", what)
}

// uncounted scores as a search that does not prune, so that silence never beats honesty.
func (s *sitting) uncounted(what string) Step {
	step := stepf(check.Warning, 0, "%s", what)
	step.Hints = []string{`Count the positions that the search visits, and print "info nodes N" before bestmove, with N in digits alone.`}
	if s.config.Marks.names(pruningStep) {
		step.Status = check.Fault
	}
	return step
}

// countsLikeMinimax reports whether one way of counting minimax gives all of a bot's counts.
// That finds a bot that does not prune but counts less than every node. A count may be a little off, as by leaving out the roots.
func countsLikeMinimax(questions []pruningQuestion, answers []answer) bool {
	for way := range questions[0].unpruned {
		matches := 0
		for i, q := range questions {
			if math.Abs(answers[i].nodes-float64(q.unpruned[way])) <= float64(q.depth+q.unpruned[way]/100) {
				matches++
			}
		}
		if matches == len(questions) {
			return true
		}
	}
	return false
}

func (s *sitting) pruningFault(what, bug string, questions []pruningQuestion, answers []answer) Step {
	q, a := questions[0], answers[0]
	step := stepf(check.Fault, 0, "%s", what)
	s.show(&step, a, 0, "")
	step.Bug, step.Said = bug, fmt.Sprintf("%.0f nodes", a.nodes)
	step.Right = fmt.Sprintf("Well under minimax's %d. The textbook alpha-beta visits %d.", q.size.nodes, q.textbook)
	step.Hints = []string{cutAdvice, "See that α is raised after every move, that the children are given the new window, and that a cut leaves the loop."}
	return step
}
