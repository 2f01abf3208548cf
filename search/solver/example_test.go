package solver_test

import (
	"context"
	"fmt"
	"log"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

func ExampleSolver_Solve() {
	s, err := solver.New(16, 1)
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	start, _ := position.Start(position.Towers, 4)
	result := s.Solve(context.Background(), start, solver.Request{})
	fmt.Println(result.Exact(), result.Lower)
	// Output: true 8
}
