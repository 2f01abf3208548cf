package search_test

import (
	"context"
	"fmt"
	"log"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Best proves a small game's value, and plays it out.
func Example() {
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	p, _ := position.Start(position.Towers, 4)
	line := engine.Search(context.Background(), p, search.Limits{Nodes: 1_000_000}, nil).Lines[0]
	fmt.Println("score", line.Score, "proven", line.Proven)

	for !p.Over() {
		p = p.Play(engine.Search(context.Background(), p, search.Limits{Nodes: 1_000_000}, nil).Move)
	}
	fmt.Println("Red's margin", p.MarginOf(position.Player1))
	// Output:
	// score 800 proven true
	// Red's margin 8
}

func ExampleEngine_Opinions() {
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	opinions := engine.Opinions(position.New(position.Towers))
	for _, strategy := range []search.Strategy{search.Medium, search.Hard} {
		fmt.Println(strategy, position.JoinMoves(opinions[strategy].Moves))
	}
	// Output:
	// medium b7 c6 d5 e4 f3 g2
	// hard d5 e4
}
