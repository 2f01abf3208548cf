package playouts

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/analysis/tree"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// provingNodes is the work that a report spends on the moves' exact values.
const provingNodes = 20_000_000

// Showing says how much of a search a report holds.
type Showing struct {
	// Told is how many of the last playouts are told step by step.
	Told int
	// Depth and Nodes limit the drawing of the tree: see [Search.Tree].
	Depth, Nodes int
}

// Report is a finished search, ready to be written as text, as JSON or for Graphviz.
type Report struct {
	Game     position.Game `json:"game"`
	FEN      string        `json:"fen"`
	Strategy string        `json:"strategy"`
	Settings
	// Move is nil in a finished game.
	Move       *position.Move  `json:"move"`
	Line       []position.Move `json:"line"`
	Steps      []Playout       `json:"steps"`
	Exact      []Exact         `json:"exact"`
	Growth     []Moment        `json:"growth"`
	DrawnDepth int             `json:"drawnDepth"`
	Tree       *Node           `json:"tree"`

	start position.Position
}

// Show runs a search, and sets the exact values beside it.
func Show(ctx context.Context, p position.Position, settings Settings, showing Showing) (Report, error) {
	r := Report{Game: p.Game(), FEN: p.FEN(), Strategy: search.MCTS.String(), Settings: settings, start: p}
	r.Steps = []Playout{}
	s, err := New(p, settings)
	if err != nil {
		return r, err
	}
	err = s.Run(ctx, func() bool {
		if s.Playouts() > settings.Playouts-showing.Told {
			r.Steps = append(r.Steps, s.Latest())
		}
		return true
	})
	if err != nil {
		return r, err
	}
	r.Line, r.Growth = s.Line(), s.Growth()
	if len(r.Line) > 0 {
		r.Move = &r.Line[0]
	}
	r.Tree, r.DrawnDepth = s.Tree(showing.Depth, showing.Nodes)
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		return r, err
	}
	defer engine.Close()
	r.Exact, err = ExactValues(ctx, engine, p, provingNodes)
	return r, err
}

// WriteJSON writes one object.
func (r Report) WriteJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

// WriteDot writes the tree in Graphviz's language. The most visited line is bold.
func (r Report) WriteDot(w io.Writer) {
	var body strings.Builder
	nodes := 0
	var write func(n *Node, ply int, line []position.Move) string
	write = func(n *Node, ply int, line []position.Move) string {
		name := fmt.Sprint("n", nodes)
		nodes++
		label := fmt.Sprintf("visits %d", n.Visits)
		if ply > 0 {
			label += fmt.Sprintf("\nmean %.3f\nbonus %.3f", n.Mean, n.Bonus)
		}
		fmt.Fprintf(&body, "  %s [label=%q, fillcolor=%q];\n", name, label, [2]string{"#d5e5ff", "#ffe3b3"}[ply%2])
		for _, child := range n.Children {
			rest, style := []position.Move(nil), ""
			if len(line) > 0 && child.Move == line[0].String() {
				rest, style = line[1:], ", penwidth=3"
			}
			childName := write(child, ply+1, rest)
			fmt.Fprintf(&body, "  %s -> %s [label=\" %s\"%s];\n", name, childName, child.Move, style)
		}
		return name
	}
	write(r.Tree, 0, r.Line)
	fmt.Fprintf(w, "digraph search {\n%s\n  label=%q;\n%s}\n", tree.DotStyle, r.title()+"\n"+r.whose(), &body)
}
