package tree

import (
	"context"
	"errors"

	"example.com/foothold/position"
)

// Count is the nodes that one method visits.
type Count struct {
	Method
	Nodes uint64 `json:"nodes"`
	// More means that counting was given up, and that the method visits more than Nodes.
	More bool `json:"more,omitempty"`
}

// Counts sets every method's work side by side: minimax and then alpha-beta in each order, each
// without and then with deepening. If the settings have the table, they all follow again with it.
// A count is given up once it has taken about maxNodes of work.
func Counts(ctx context.Context, p position.Position, settings Settings, maxNodes uint64) ([]Count, error) {
	counts, err := minimaxCounts(ctx, p, settings.Depth, maxNodes)
	if err != nil {
		return nil, err
	}
	for _, method := range searchedMethods(settings.Table) {
		settings.Method = method
		result, err := SearchWithin(ctx, p, settings, Drawing{}, maxNodes)
		count := Count{Method: method, Nodes: result.Nodes}
		if errors.Is(err, ErrTooLarge) {
			count.Nodes, count.More = maxNodes, true
		} else if err != nil {
			return nil, err
		}
		counts = append(counts, count)
	}
	return counts, nil
}

// searchedMethods is those that only a search can count.
func searchedMethods(withTable bool) (methods []Method) {
	add := func(once Method) {
		deepening := once
		deepening.Deepening = true
		methods = append(methods, once, deepening)
	}
	for _, order := range Orders() {
		add(Method{Order: order})
	}
	if withTable {
		add(Method{NoPruning: true, Table: true})
		for _, order := range Orders() {
			add(Method{Order: order, Table: true})
		}
	}
	return methods
}

// minimaxCounts needs no search, since minimax visits one node for each sequence of moves, in any order.
func minimaxCounts(ctx context.Context, p position.Position, depth int, maxNodes uint64) ([]Count, error) {
	once, deepening := Count{Method: Method{NoPruning: true}, Nodes: 1}, Count{Method: Method{NoPruning: true, Deepening: true}}
	sequences := uint64(1)
	for ply := 1; ply <= depth; ply++ {
		if sequences > 0 {
			if once.Nodes > maxNodes {
				once.More, deepening.More = true, true
				break
			}
			var err error
			if sequences, err = p.Perft(ctx, ply); err != nil {
				return nil, err
			}
		}
		once.Nodes += sequences
		deepening.Nodes += once.Nodes
	}
	deepening.Nodes = max(deepening.Nodes, once.Nodes)
	return []Count{once, deepening}, nil
}

// Is reports whether the count is that of a method.
func (c Count) Is(method Method) bool {
	if method.NoPruning {
		method.Order = Listed
	}
	return c.Method == method
}
