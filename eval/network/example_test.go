package network_test

import (
	"fmt"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

func Example() {
	evaluator := network.Embedded().NewEvaluator()
	var view network.View
	evaluator.Look(position.New(position.Towers), &view)
	fmt.Println("the first move is an advantage:", view.Score > 0)
	// Output: the first move is an advantage: true
}
