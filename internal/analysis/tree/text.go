package tree

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

var (
	orderPhrases = []string{Listed: "moves as listed", BestFirst: "best first", WorstFirst: "worst first"}
	boundSigns   = map[Bound]string{Exact: "=", Lower: "≥", Upper: "≤"}
)

// WriteText draws the tree, and then sets the node counts of every method side by side.
func (r Report) WriteText(ctx context.Context, w io.Writer) error {
	out, p := bufio.NewWriter(w), r.Position
	fmt.Fprintf(out, "%s: %s\n%s\n", p.Game().Title(), p.FEN(), r.title())
	fmt.Fprintf(out, "Values are for %s, who maximises.", p.Game().Colour(p.Turn()))
	if !r.Settings.NoPruning {
		fmt.Fprint(out, " [α, β] is the window on arrival.\nAfter a cut a value may be only a bound, ≤ or ≥.")
	}
	if r.Settings.Table {
		fmt.Fprint(out, "\nA hit takes its value from the table, where an earlier line to the same position left it.")
	}
	fmt.Fprint(out, "\n\n")
	r.writeNode(out, r.Result.Last().Tree, "", "")
	fmt.Fprintln(out)
	r.writeOutcome(out)
	if err := out.Flush(); err != nil { // The tree is shown while the counts are made.
		return err
	}
	counts, err := r.counts(ctx)
	if err != nil {
		return err
	}
	r.writeCounts(out, counts)
	return out.Flush()
}

func (r Report) title() string {
	s := r.Settings
	formula := s.Strategy.String()
	if w := s.Weights; s.Strategy == search.Weighted {
		formula += fmt.Sprintf(" (territory %d, mobility %d, connectivity %d, expansion %d)", w.Territory, w.Mobility, w.Connectivity, w.Expansion)
	}
	algorithm := "Alpha-beta"
	if s.NoPruning {
		algorithm = "Minimax"
	}
	switch {
	case s.Deepening && s.Table:
		algorithm += " with iterative deepening and a table"
	case s.Deepening:
		algorithm += " with iterative deepening"
	case s.Table:
		algorithm += " with a table"
	}
	return fmt.Sprintf("%s to depth %d, %s, scored by %s.", algorithm, s.Depth, orderPhrases[s.Order], formula)
}

// undrawn is how many nodes were visited under n, if none of them is drawn.
func (n *Node) undrawn() uint64 {
	if n.Children != nil {
		return 0
	}
	return n.Nodes - 1
}

func (n *Node) kind() string {
	switch {
	case n.Over:
		return "end"
	case n.Hit:
		return "hit"
	case n.Nodes == 1:
		return "leaf"
	case n.Max:
		return "max"
	default:
		return "min"
	}
}

func (n *Node) window() string { return fmt.Sprintf("[%v, %v]", n.Alpha, n.Beta) }
func (n *Node) result() string { return fmt.Sprintf("%s %d", boundSigns[n.Bound], n.Value) }

func (n *Node) source() string { return "as after " + strings.Join(n.From, " ") }

// cause is the window at the moment of n's cut.
func (n *Node) cause() string {
	if n.Max {
		return fmt.Sprintf("α %d ≥ β %v", n.Value, n.Beta)
	}
	return fmt.Sprintf("α %v ≥ β %d", n.Alpha, n.Value)
}

// writeNode puts branch before the node's own line, and trunk before those under it.
func (r Report) writeNode(w io.Writer, n *Node, branch, trunk string) {
	fmt.Fprintf(w, "%s%s %s", branch, cmp.Or(n.Move, "root"), n.kind())
	if !r.Settings.NoPruning {
		fmt.Fprint(w, " ", n.window())
	}
	fmt.Fprint(w, " ", n.result())
	if n.Hit {
		fmt.Fprint(w, ", ", n.source())
	}
	if n.undrawn() > 0 {
		fmt.Fprintf(w, " (%d more under it)", n.undrawn())
	}
	fmt.Fprintln(w)
	for i, child := range n.Children {
		if i < len(n.Children)-1 || n.Cut != nil {
			r.writeNode(w, child, trunk+"├─ ", trunk+"│  ")
		} else {
			r.writeNode(w, child, trunk+"└─ ", trunk+"   ")
		}
	}
	if n.Cut != nil {
		fmt.Fprintf(w, "%s└─ cut, since %s: %s\n", trunk, n.cause(), position.JoinMoves(n.Cut))
	}
}

// partial says how much of the tree is drawn, or is empty if all of it is.
func (r Report) partial() string {
	last := r.Result.Last()
	if last.Tree.drawn() == last.Tree.Nodes {
		return ""
	}
	return fmt.Sprintf("The tree is drawn to depth %d: %d of its %d nodes.", last.DrawnDepth, last.Tree.drawn(), last.Tree.Nodes)
}

func (n *Node) drawn() uint64 {
	count := uint64(1)
	for _, child := range n.Children {
		count += child.drawn()
	}
	return count
}

func (r Report) writeOutcome(w io.Writer) {
	if note := r.partial(); note != "" {
		fmt.Fprintln(w, note)
	}
	if r.Settings.Deepening {
		fmt.Fprintln(w, "The last iteration is drawn.")
		for _, iteration := range r.Result.Iterations {
			fmt.Fprintf(w, "Depth %d: value %d, move %v, nodes %d\n", iteration.Depth, iteration.Tree.Value, iteration.Move, iteration.Tree.Nodes)
		}
	}
	fmt.Fprintf(w, "Value %d, move %v, nodes %d", r.Result.Value, r.Result.Move, r.Result.Nodes)
	if r.Settings.Table {
		fmt.Fprintf(w, ", hits %d", r.Result.Hits)
	}
	if len(r.Result.Line) > 1 {
		fmt.Fprintf(w, ", best line %s", position.JoinMoves(r.Result.Line))
	}
	fmt.Fprint(w, "\n\n")
}

func (r Report) writeCounts(w io.Writer, counts []Count) {
	cell := func(c Count) string {
		text := fmt.Sprint(c.Nodes)
		if c.More {
			text = "over " + text
		}
		if c.Is(r.Settings.Method) {
			text = "* " + text
		}
		return text
	}
	const row = "%-31s %15s %15s\n"
	fmt.Fprintf(w, row, "Nodes (* is the search above)", "One search", "Deepening")
	for i := 0; i < len(counts); i += 2 {
		if counts[i].Table && counts[i].NoPruning {
			fmt.Fprintln(w, "With the table:")
		}
		name := "Alpha-beta, " + orderPhrases[counts[i].Order]
		if counts[i].NoPruning {
			name = "Minimax, in any order"
		}
		fmt.Fprintf(w, row, name, cell(counts[i]), cell(counts[i+1]))
	}
}
