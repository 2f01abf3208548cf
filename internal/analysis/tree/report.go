package tree

import (
	"context"
	"encoding/json"
	"io"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// comparedNodes is the work after which a report stops counting a method that was not asked for.
const comparedNodes = 5_000_000

// Report is a finished search, ready to be written as text, as JSON or for Graphviz.
type Report struct {
	Position position.Position
	Settings Settings
	Result   Result
}

func (r Report) counts(ctx context.Context) ([]Count, error) {
	counts, err := Counts(ctx, r.Position, r.Settings, comparedNodes)
	for i := range counts {
		if counts[i].Is(r.Settings.Method) {
			counts[i].Nodes, counts[i].More = r.Result.Nodes, false
		}
	}
	return counts, err
}

// WriteJSON writes one object. Its tree is that of the last iteration.
func (r Report) WriteJSON(ctx context.Context, w io.Writer) error {
	counts, err := r.counts(ctx)
	if err != nil {
		return err
	}
	type summary struct {
		Depth int            `json:"depth"`
		Value int            `json:"value"`
		Move  *position.Move `json:"move"`
		Nodes uint64         `json:"nodes"`
	}
	var iterations []summary
	for _, iteration := range r.Result.Iterations {
		iterations = append(iterations, summary{iteration.Depth, iteration.Tree.Value, moveOrNil(iteration.Move), iteration.Tree.Nodes})
	}
	var weights *eval.Weights
	if r.Settings.Strategy == search.Weighted {
		weights = &r.Settings.Weights
	}
	return json.NewEncoder(w).Encode(struct {
		Game     position.Game `json:"game"`
		FEN      string        `json:"fen"`
		Strategy string        `json:"strategy"`
		Weights  *eval.Weights `json:"weights,omitempty"`
		Method
		summary
		Hits       uint64          `json:"hits"`
		Line       []position.Move `json:"line"`
		Iterations []summary       `json:"iterations"`
		Counts     []Count         `json:"counts"`
		DrawnDepth int             `json:"drawnDepth"`
		Tree       *Node           `json:"tree"`
	}{
		r.Position.Game(), r.Position.FEN(), r.Settings.Strategy.String(), weights, r.Settings.Method,
		summary{r.Settings.Depth, r.Result.Value, moveOrNil(r.Result.Move), r.Result.Nodes}, r.Result.Hits,
		append([]position.Move{}, r.Result.Line...), iterations, counts, r.Result.Last().DrawnDepth, r.Result.Last().Tree,
	})
}

func moveOrNil(move position.Move) *position.Move {
	if move == position.NoMove {
		return nil
	}
	return &move
}
