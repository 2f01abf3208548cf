package grade

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/search"
)

// Heading says what a bot is graded at.
func (c Config) Heading() string {
	board := fmt.Sprintf("%s, %d×%[2]d", c.Start.Game().Title(), c.Start.Size())
	if c.Method == MonteCarlo {
		return board + ", as a Monte Carlo search"
	}
	return fmt.Sprintf("%s, by the formula of %v, to depth %d", board, c.Strategy, c.Depth)
}

// Flags make foothold grade ask the same, on other positions: the seed may be a secret. No word needs quotes.
func (c Config) Flags() (flags []string) {
	usual := DefaultConfig(c.Start)
	add := func(differs bool, flag string, value any) {
		if differs {
			flags = append(flags, flag, fmt.Sprint(value))
		}
	}
	add(true, "--game", c.Start.Game())
	add(c.Start.Size() != c.Start.Game().UsualSize(), "--size", c.Start.Size())
	add(c.Method != usual.Method, "--method", c.Method)
	if c.Strategy != usual.Strategy {
		flags = append(flags, c.strategyFlags()...)
	}
	add(c.Depth != usual.Depth, "--depth", c.Depth)
	add(c.Positions != usual.Positions, "--positions", c.Positions)
	add(c.MoveTime != usual.MoveTime, "--accuracy-time", c.MoveTime)
	add(len(c.Skip) > 0, "--skip", strings.Join(c.Skip, ","))
	add(len(c.Marks) > 0, "--marks", c.Marks)
	return flags
}

func (c Config) strategyFlags() (flags []string) {
	for _, option := range c.options() {
		flags = append(flags, "--"+strings.ToLower(option.Name)+"="+option.Value)
	}
	return flags
}

// treeCommand draws the correct search of a question.
func (c Config) treeCommand(q question) string {
	depth, flags := strconv.Itoa(q.depth)+" ", c.strategyFlags()
	if c.Method == MonteCarlo {
		depth, flags = "", append(flags, "--playouts", strconv.Itoa(q.playouts))
	}
	return fmt.Sprintf("foothold tree %s%q --game %v %s", depth, q.FEN(), q.Game(), strings.Join(flags, " "))
}

// FormulaText says how a search is to score its leaves. It is empty if no step that runs asks for a formula.
func (c Config) FormulaText() string {
	if c.Method == MonteCarlo || !c.asks(searchStep) && !c.asks(deepeningStep) {
		return ""
	}
	w := c.Weights
	formula := map[search.Strategy]string{
		search.Hard:    "10 × (your cells − the opponent's) + 3 × (your placements − the opponent's)",
		search.Grabber: "the number of empty cells where your influence is the greater",
		search.Limiter: "minus the number of empty cells where the opponent's influence is the greater",
		search.Maximalist: "the number of empty cells where your influence is the greater, " +
			"minus the number where the opponent's is",
		search.Globalist: "the sum, over the empty cells, of your influence − the opponent's",
		search.Weighted: fmt.Sprintf("%d × cells + %d × placements + %d × connectivity + %d × expansion, "+
			"where each is yours − the opponent's, as the manual's page on the tree defines them",
			w.Territory, w.Mobility, w.Connectivity, w.Expansion),
	}[c.Strategy]
	return "A position scores " + formula +
		". A finished game scores its margin, plus 10000 if won or minus 10000 if lost."
}
