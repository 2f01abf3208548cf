package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

const benchPackage = "internal/dev/bench"

// work is the parts of BenchmarkSpeed.
var work = []struct{ benchmark, title string }{
	{"search", "Towers search"}, {"prove", "Towers, --at-least 1"}, {"solve", "6×6 Çotanak solve"},
}

type speedCommand struct {
	Rounds uint `default:"3" help:"How often to run each. The targets take turns, and the shortest time counts."`
}

func (c *speedCommand) Run(folder scratch) error {
	names := []string{"native", "purego"}
	if _, err := exec.LookPath(node); err == nil {
		names = append(names, "wasm")
	}
	programs := map[string]program{}
	for _, name := range names {
		var err error
		programs[name], err = targets()[name].build(folder, benchPackage)
		if err != nil {
			return err
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Work\tNodes\t%s\n", strings.Join(names, "\t"))
	for _, w := range work {
		times, nodes, err := c.race(programs, w.benchmark)
		if err != nil {
			return fmt.Errorf("%s: %w", w.title, err)
		}
		fmt.Fprintf(table, "%s\t%d\t%.2f s", w.title, nodes, times["native"].Seconds())
		for _, name := range names[1:] {
			fmt.Fprintf(table, "\t%.1f times", float64(times[name])/float64(times["native"]))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

// race starts a new process for each run, so WebAssembly's time includes its warming up.
func (c *speedCommand) race(programs map[string]program, benchmark string) (map[string]time.Duration, int, error) {
	shortest, agreed := map[string]time.Duration{}, 0
	for round := range max(1, c.Rounds) {
		for _, name := range slices.Sorted(maps.Keys(programs)) {
			took, nodes, err := measure(programs[name], benchmark)
			if err != nil {
				return nil, 0, fmt.Errorf("%s: %w", name, err)
			}
			if agreed != 0 && nodes != agreed {
				return nil, 0, fmt.Errorf("%s took %d nodes, and the others %d", name, nodes, agreed)
			}
			agreed = nodes
			if round == 0 || took < shortest[name] {
				shortest[name] = took
			}
		}
	}
	return shortest, agreed, nil
}

func measure(p program, benchmark string) (took time.Duration, nodes int, err error) {
	output, err := p.run("-test.run=^$", "-test.benchtime=1x", "-test.bench=Speed/"+benchmark)
	if err != nil {
		return 0, 0, err
	}
	_, line, _ := strings.Cut(output, "BenchmarkSpeed/")
	_, err = fmt.Sscanf(line, "%s 1 %d ns/op %d nodes", new(string), &took, &nodes)
	return took, nodes, err
}
