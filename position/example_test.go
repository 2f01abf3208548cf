package position_test

import (
	"context"
	"fmt"
	"log"

	"example.com/foothold/position"
)

// Both sides play their first legal move until the game is over.
func Example() {
	p := position.New(position.Cotanak)
	for !p.Over() {
		p = p.Play(p.Moves()[0])
	}
	fmt.Println(p.Result(), p.MarginOf(position.Player1))
	// Output: p2win -2
}

func ExampleParseFEN() {
	p, err := position.ParseFEN(position.Cotanak, "rrr1/rr1b/4/3b r")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(p.Diagram(p.Placements()))
	// Output:
	// 4 r r r *
	// 3 r r * b
	// 2 * * . .
	// 1 . . . b
	//   a b c d
}

func ExamplePosition_Influence() {
	own, enemy := position.New(position.Towers).Influence()
	d5 := position.Cell(3, 4)
	fmt.Printf("%v=%d/%d\n", d5, own.At(d5), enemy.At(d5))
	// Output: d5=2/0
}

func ExamplePosition_PlayText() {
	_, err := position.New(position.Cotanak).PlayText("b6", "c3")
	fmt.Println(err)
	// Output: move 2: c3 is illegal: it touches no Blue cell (legal: e1 f2)
}

func ExamplePosition_Perft() {
	fmt.Println(position.New(position.Towers).Perft(context.Background(), 4))
	// Output: 7628 <nil>
}
