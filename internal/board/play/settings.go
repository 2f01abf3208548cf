package play

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/internal/player/grammar"
	"example.com/foothold/search"
)

// WeightNames are the options of [search.Weighted].
var WeightNames = []string{"Territory", "Mobility", "Connectivity", "Expansion"}

// WeightsIn lists the weights in the order of [WeightNames].
func WeightsIn(w *eval.Weights) []*int {
	return []*int{&w.Territory, &w.Mobility, &w.Connectivity, &w.Expansion}
}

// setting is a number that changes how a player chooses. A link can give one, so none reaches a file or takes memory.
type setting struct {
	name        string
	value       *int
	least, most int
}

// settings are those that the player's strategy has a use for.
func (p *Player) settings() (all []setting) {
	if p.strategy == search.Best {
		all = append(all, setting{"Level", &p.level, search.MinLevel, search.MaxLevel})
	}
	if p.strategy == search.Weighted {
		for i, weight := range WeightsIn(&p.weights) {
			all = append(all, setting{WeightNames[i], weight, -eval.MaxWeight, eval.MaxWeight})
		}
	}
	if p.strategy == search.MCTS {
		all = append(all, setting{"Exploration", &p.exploration, 0, search.MaxExploration})
	}
	return append(all,
		setting{"depth", &p.depth, 1, math.MaxInt32},
		setting{"nodes", &p.nodes, 1, math.MaxInt32})
}

func (p *Player) set(given grammar.Setting) error {
	var names []string
	for _, s := range p.settings() {
		names = append(names, s.name)
	}
	index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, given.Name) })
	if index < 0 {
		return fmt.Errorf("on a board %v has no setting %.40q, only %s", p.strategy, given.Name,
			strings.Join(names, ", "))
	}
	s := p.settings()[index]
	number, err := strconv.Atoi(given.Value)
	if err != nil || number < s.least || number > s.most {
		return fmt.Errorf("%s=%.40s is not a whole number from %d to %d", s.name, given.Value, s.least, s.most)
	}
	*s.value = number
	return nil
}

// changesFrom is the settings that differ from another player's of the same strategy, each after a comma.
func (p Player) changesFrom(usual Player) (text string) {
	for i, s := range p.settings() {
		if *s.value != *usual.settings()[i].value {
			text += fmt.Sprintf(",%s=%d", s.name, *s.value)
		}
	}
	return text
}
