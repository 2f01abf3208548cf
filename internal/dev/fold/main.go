// Command fold makes a trained file of weights the built-in one for its game. Run it at the top of the source.
//
//	go run ./internal/dev/fold FILE
package main

import (
	"fmt"
	"os"

	"example.com/foothold/eval/network"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/dev/fold FILE")
		os.Exit(2)
	}
	if err := fold(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "fold:", err)
		os.Exit(1)
	}
}

func fold(path string) error {
	n, err := network.LoadAny(path)
	if err != nil {
		return err
	}
	content, err := n.Fold()
	if err != nil {
		return err
	}
	return os.WriteFile(fmt.Sprintf("eval/network/%v.weights", n.Game()), content, 0o666)
}
