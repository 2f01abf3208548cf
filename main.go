// Foothold is an engine for Age of Çotanak and Towers of Influence.
package main

import (
	"os"

	"example.com/foothold/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
