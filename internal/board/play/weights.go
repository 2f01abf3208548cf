package play

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/search"
)

// WeightNames are the options of [search.Weighted].
var WeightNames = []string{"Territory", "Mobility", "Connectivity", "Expansion"}

// WeightsIn lists the weights in the order of [WeightNames].
func WeightsIn(w *eval.Weights) []*int {
	return []*int{&w.Territory, &w.Mobility, &w.Connectivity, &w.Expansion}
}

// withWeights reads settings such as "Mobility=0,Expansion=2".
func (p Player) withWeights(settings string) (Player, error) {
	for setting := range strings.SplitSeq(settings, ",") {
		name, value, _ := strings.Cut(setting, "=")
		index := slices.IndexFunc(WeightNames, func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(name)) })
		weight, err := strconv.Atoi(strings.TrimSpace(value))
		if p.strategy != search.Weighted || index < 0 || err != nil {
			return Human, fmt.Errorf("%w setting %.40q: on a board only %v has settings, such as Mobility=0, and they are %s",
				ErrUnknownPlayer, setting, search.Weighted, strings.Join(WeightNames, ", "))
		}
		*WeightsIn(&p.weights)[index] = weight
	}
	return p, p.weights.Check()
}

// changedWeights is the settings that differ from the usual ones, each after a comma.
func (p Player) changedWeights() (settings string) {
	usual := eval.DefaultWeights()
	for i, weight := range WeightsIn(&p.weights) {
		if *weight != *WeightsIn(&usual)[i] {
			settings += fmt.Sprintf(",%s=%d", WeightNames[i], *weight)
		}
	}
	return settings
}
