package cli

import (
	"strconv"

	"example.com/foothold/eval"
	"example.com/foothold/protocol"
	"example.com/foothold/search"
)

// formulaFlags choose the formula that scores a search's leaves. Commands embed them.
type formulaFlags struct {
	Strategy     string `group:"Formula:" placeholder:"NAME" help:"Any strategy with a formula. Without it, hard, or weighted if a weight is given."`
	Territory    *int   `group:"Formula:" placeholder:"10" help:"The weight of a cell held, from -30 to 30."`
	Mobility     *int   `group:"Formula:" placeholder:"3" help:"The weight of a legal placement."`
	Connectivity *int   `group:"Formula:" placeholder:"0" help:"The weight of a cell in the largest group."`
	Expansion    *int   `group:"Formula:" placeholder:"0" help:"The weight of a cell of room to grow."`
}

// formula is a strategy that has one, and its weights.
func (f formulaFlags) formula() (search.Strategy, eval.Weights, error) {
	settings := protocol.DefaultSettings()
	strategy := search.Hard
	for _, flag := range []struct {
		option string
		weight *int
	}{{"Territory", f.Territory}, {"Mobility", f.Mobility}, {"Connectivity", f.Connectivity}, {"Expansion", f.Expansion}} {
		if flag.weight == nil {
			continue
		}
		strategy = search.Weighted
		if err := settings.Set(flag.option, strconv.Itoa(*flag.weight)); err != nil {
			return strategy, eval.Weights{}, usageError{err}
		}
	}
	weights := settings.Search.Weights
	var err error
	if f.Strategy != "" {
		strategy, err = search.ParseStrategy(f.Strategy)
	}
	if err == nil {
		_, err = strategy.Formula(weights)
	}
	switch {
	case err != nil:
		return strategy, weights, usageError{err}
	case strategy != search.Weighted && weights != eval.DefaultWeights():
		return strategy, weights, usagef("%v takes no weights: use --strategy weighted", strategy)
	}
	return strategy, weights, nil
}
