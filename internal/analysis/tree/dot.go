package tree

import (
	"fmt"
	"io"
	"strings"

	"example.com/foothold/position"
)

// DotStyle is the look of every tree that is written for Graphviz.
const DotStyle = `  graph [ordering=out, fontname=Helvetica, labelloc=t, nodesep=0.15];
  node [fontname=Helvetica, shape=box, style="filled,rounded", fillcolor=white];
  edge [fontname=Helvetica, arrowhead=none];`

// WriteDot writes the tree in Graphviz's language. The best line is bold, and what was cut is dashed.
func (r Report) WriteDot(w io.Writer) {
	p := r.Position
	title := fmt.Sprintf("%s\nValues are for %s. ", r.title(), p.Game().Colour(p.Turn()))
	if r.Settings.Table {
		title += fmt.Sprintf("Nodes %d, hits %d. ", r.Result.Nodes, r.Result.Hits)
	}
	title += r.partial()
	d := dotWriter{windows: !r.Settings.NoPruning}
	d.node(r.Result.Last().Tree, r.Result.Line)
	fmt.Fprintf(w, "digraph search {\n%s\n  label=%q;\n%s}\n", DotStyle, strings.TrimSpace(title), &d.body)
}

type dotWriter struct {
	body    strings.Builder
	windows bool
	nodes   int
}

// node writes a subtree, whose best line is bold, and returns the name of its root.
func (d *dotWriter) node(n *Node, line []position.Move) string {
	name := fmt.Sprint("n", d.nodes)
	d.nodes++
	label := n.kind() + " " + n.result()
	if d.windows {
		label += "\n" + n.window()
	}
	if n.Hit {
		label += "\n" + n.source()
	}
	if n.undrawn() > 0 {
		label += fmt.Sprintf("\n%d more", n.undrawn())
	}
	fills := map[string]string{"max": "#ffe3b3", "min": "#d5e5ff", "leaf": "white", "end": "#dddddd", "hit": "#c9efd9"}
	fmt.Fprintf(&d.body, "  %s [label=%q, fillcolor=%q];\n", name, label, fills[n.kind()])
	for _, child := range n.Children {
		rest, style := []position.Move(nil), ""
		if len(line) > 0 && child.Move == line[0].String() {
			rest, style = line[1:], ", penwidth=3"
		}
		childName := d.node(child, rest)
		fmt.Fprintf(&d.body, "  %s -> %s [label=\" %s\"%s];\n", name, childName, child.Move, style)
	}
	if n.Cut != nil {
		const dashed = `style=dashed, color="#b00020", fontcolor="#b00020"`
		fmt.Fprintf(&d.body, "  %scut [label=%q, %s];\n", name, "cut: "+n.cause()+"\n"+position.JoinMoves(n.Cut), dashed)
		fmt.Fprintf(&d.body, "  %s -> %[1]scut [%s];\n", name, dashed)
	}
	return name
}
