package eval_test

import (
	"fmt"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

func ExampleTermsOf() {
	fmt.Printf("%+v\n", eval.TermsOf(position.New(position.Cotanak), position.Player1))
	// Output: {Territory:1 Mobility:2 Connectivity:1 Expansion:14}
}

// A formula scores for the side to move, so swap the turn back to judge your own move.
func ExampleGrabber() {
	p := position.New(position.Towers)
	after, _ := p.PlayText("d5")
	fmt.Println(eval.Grabber(p), eval.Grabber(after.Swap()) > eval.Grabber(p))
	// Output: 6 true
}
