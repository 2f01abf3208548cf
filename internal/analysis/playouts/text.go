package playouts

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/position"
)

// WriteText tells the last playouts, draws the tree, and then sets the root's visits beside the exact values.
func (r Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s: %s\n%s\n", r.Game.Title(), r.FEN, r.title())
	if r.Move == nil {
		fmt.Fprintln(out, "The game is over, so there is nothing to search.")
		return out.Flush()
	}
	fmt.Fprintf(out, "%s\n\n", r.whose())
	for _, playout := range r.Steps {
		r.writePlayout(out, playout)
	}
	fmt.Fprintf(out, "root visits %d\n", r.Tree.Visits)
	writeChildren(out, r.Tree, "")
	fmt.Fprintf(out, "\nThe tree is drawn to depth %d.\n", r.DrawnDepth)
	fmt.Fprintf(out, "Move %v, most visited line %s\n\n", *r.Move, position.JoinMoves(r.Line))
	r.writeGrowth(out)
	fmt.Fprintf(out, "\n%s\n", r.verdict())
	return out.Flush()
}

func (r Report) title() string {
	return fmt.Sprintf("Monte Carlo tree search: playouts %d, c %.2f, seed %d.", r.Playouts, r.options().C(), r.Seed)
}

func (r Report) whose() string {
	return fmt.Sprintf("A move's mean is for the side that makes it. %s moves first.", r.moverAt(0))
}

// moverAt names the side to move so many plies from the root.
func (r Report) moverAt(ply int) string { return r.Game.Colour(r.start.Turn() ^ position.Side(ply%2)) }

func (r Report) writePlayout(w io.Writer, p Playout) {
	step := func(name, text string) { fmt.Fprintf(w, "%-9s %s\n", name, text) }
	fmt.Fprintf(w, "Playout %d\n", p.Number)
	for ply, choice := range p.Choices {
		step("Select", r.selection(p.Before[ply], choice, ply))
		step("", "  move   visits   mean  bonus    sum")
		for _, child := range p.Before[ply].Children {
			mark := " "
			if child.Move == choice.Move {
				mark = ">"
			}
			const row = "%s %-4s %8d %6.3f %6.3f %6.3f"
			step("", fmt.Sprintf(row, mark, child.Move, child.Visits, child.Mean, child.Bonus, child.upperBound()))
		}
	}
	if len(p.Choices) == 0 {
		step("Select", "The root still has an untried move, so selection stops there.")
	}
	step("Expand", r.expansion(p))
	step("Simulate", r.simulation(p))
	var credits []string
	for ply := len(p.After) - 1; ply > 0; ply-- {
		credits = append(credits, fmt.Sprintf("%s gets %v", p.After[ply].Move, p.rewardAt(ply)))
	}
	step("Back up", strings.Join(credits, ", ")+". The whole path gets a visit.")
	fmt.Fprintln(w)
}

func (r Report) selection(parent *Node, choice Choice, ply int) string {
	takes := fmt.Sprintf("%s takes %s", r.moverAt(ply), choice.Move)
	switch choice.Reason {
	case Only:
		return takes + ", the only move."
	case ByLot:
		return fmt.Sprintf("%s by lot: it ties with %s for the highest sum.", takes, choice.Rival)
	case ByBonus:
		const explores = "%s to explore it: %s has a better mean, but more visits (%d) and so a smaller bonus."
		return fmt.Sprintf(explores, takes, choice.Rival, parent.child(choice.Rival).Visits)
	default:
		return takes + ": it has the highest sum, and no move has a better mean."
	}
}

func (r Report) expansion(p Playout) string {
	if p.Expanded == "" {
		return "The game is over here, so there is no child to add."
	}
	ply := len(p.Choices)
	return fmt.Sprintf("%s's %s gets a node, drawn from the untried moves: %s.",
		r.moverAt(ply), p.Expanded, position.JoinMoves(p.Before[ply].Untried))
}

func (r Report) simulation(p Playout) string {
	result := "It is a draw."
	if p.Margin > 0 {
		result = fmt.Sprintf("%s wins by %d.", r.moverAt(0), p.Margin)
	} else if p.Margin < 0 {
		result = fmt.Sprintf("%s wins by %d.", r.moverAt(1), -p.Margin)
	}
	if len(p.Rollout) == 0 {
		return "No move is left. " + result
	}
	return fmt.Sprintf("At random: %s. %s", position.JoinMoves(p.Rollout), result)
}

func writeChildren(w io.Writer, n *Node, trunk string) {
	for i, child := range n.Children {
		branch, under := "├─ ", "│  "
		if i == len(n.Children)-1 && len(n.Untried) == 0 {
			branch, under = "└─ ", "   "
		}
		const line = "%s%s visits %d, mean %.3f, bonus %.3f\n"
		fmt.Fprintf(w, line, trunk+branch, child.Move, child.Visits, child.Mean, child.Bonus)
		writeChildren(w, child, trunk+under)
	}
	if len(n.Untried) > 0 && len(n.Children) > 0 {
		fmt.Fprintf(w, "%s└─ untried: %s\n", trunk, position.JoinMoves(n.Untried))
	}
}

// writeGrowth has a column for each power of ten, and for the last playout.
func (r Report) writeGrowth(w io.Writer) {
	columns := slices.DeleteFunc(slices.Clone(r.Growth), func(m Moment) bool {
		isPowerOfTen := m.Playouts > 1 && strings.TrimRight(strconv.Itoa(m.Playouts), "0") == "1"
		return !isPowerOfTen && m.Playouts != r.Playouts
	})
	row := func(name, exact string, cell func(Moment) string) {
		fmt.Fprintf(w, "%-12s", name)
		for _, moment := range columns {
			fmt.Fprintf(w, " %9s", cell(moment))
		}
		fmt.Fprintf(w, "   %s\n", exact)
	}
	row("Visits after", "Exact value", func(m Moment) string { return strconv.Itoa(m.Playouts) })
	for i, exact := range r.Exact {
		row(exact.Move.String(), exact.String(), func(m Moment) string {
			if m.Move == exact.Move {
				return fmt.Sprint("* ", m.Visits[i])
			}
			return fmt.Sprint(m.Visits[i])
		})
	}
}

func (e Exact) outcome() int { return cmp.Compare(*e.Margin, 0) }

func (e Exact) String() string {
	switch {
	case e.Margin == nil:
		return "unknown"
	case e.outcome() > 0:
		return fmt.Sprint("wins by ", *e.Margin)
	case e.outcome() < 0:
		return fmt.Sprint("loses by ", -*e.Margin)
	}
	return "draws"
}

// verdict goes by win, draw and loss, since the search cares for nothing else.
func (r Report) verdict() string {
	const legend = "* is the move that it would play. "
	if slices.ContainsFunc(r.Exact, func(e Exact) bool { return e.Margin == nil }) {
		return legend + "The solver cannot settle every move here quickly."
	}
	played := r.Exact[slices.IndexFunc(r.Exact, func(e Exact) bool { return e.Move == *r.Move })]
	best := slices.MaxFunc(r.Exact, func(a, b Exact) int { return cmp.Compare(*a.Margin, *b.Margin) })
	if played.outcome() < best.outcome() {
		return fmt.Sprintf("%sIt is fooled: %v %v, and %v %v.", legend, played.Move, played, best.Move, best)
	}
	return fmt.Sprintf("%sIt is right: %v %v, and no move has a better result.", legend, played.Move, played)
}
