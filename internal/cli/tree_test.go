package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTreeTakesEverySwitch(t *testing.T) {
	const hard, weighted = "tree 3 rrr3/2r3/6/5b/5b/4bb r", "tree 3 rrrr2/rr1rr1/r5/5b/3bbb/2bbbb b"
	for line, want := range map[string][2]int{
		hard:                   {22, 62},
		hard + " --no-pruning": {22, 138},
		hard + " --no-pruning --order worst-first --strategy WEIGHTED":    {22, 138},
		"tree 4 r3/4/4/3b r --table":                                      {0, 23},
		hard + " --draw-depth 1":                                          {22, 62},
		weighted + " --territory 9 --mobility -1 --connectivity 17":       {2, 112},
		"tree 2 startpos moves b6 --no-pruning --deepening":               {-13, 3 + 9},
		"tree --strategy grabber 3 rr4/rr4/r5/6/3bb1/4bb b --expansion 0": {8, 46},
	} {
		got := invoke("", strings.Fields(line+" --json")...)
		var answer struct {
			Value, Nodes int
			Move         string
			Tree         struct{ Value int }
		}
		err := json.Unmarshal([]byte(got.Stdout), &answer)
		if err != nil || answer.Nodes != want[1] || answer.Move == "" || answer.Tree.Value != answer.Value || answer.Value != want[0] {
			t.Errorf("foothold %s: got %+v, %v, %s; want the value and nodes %v", line, answer, err, got.Stderr, want)
		}
	}
}

func TestTreeShowsMonteCarloSearchWithOrWithoutADepth(t *testing.T) {
	for line, want := range map[string]string{
		"tree --strategy MCTS --size 4":                          "playouts 1000, c 1.41, seed 1.",
		"tree --playouts 7 --exploration 0 --seed 9 4/r3/4/3b b": "4/r3/4/3b b\nMonte Carlo tree search: playouts 7, c 0.00, seed 9.",
		"tree --playouts 7 moves b6 --steps 3":                   "Playout 5\n",
		"tree 1 moves b6 --strategy mcts":                        "drawn to depth 1.",
		"tree --playouts 3 --size 4 --dot":                       `label="visits 3"`,
		"tree --playouts 3 --size 4 --json":                      `"strategy":"mcts","playouts":3,`,
	} {
		if got := invoke("", strings.Fields(line)...); got.Status != 0 || !strings.Contains(got.Stdout, want) {
			t.Errorf("foothold %s: want %q, got %+v", line, want, got)
		}
	}
}

func TestTreeNamesWhatIsWrong(t *testing.T) {
	for line, cause := range map[string]string{
		"tree":                                "<depth>",
		"tree 200":                            "use 0 to 128",
		"tree 2 --strategy medium":            "use one of hard, grabber, limiter, maximalist, globalist, weighted",
		"tree 2 --mobility 31":                "use -30 to 30",
		"tree 2 --strategy hard --mobility 0": "use --strategy weighted",
		"tree 2 --order random":               "use one of listed, best, worst",
		"tree 2 --draw-depth -1":              "0 or more",
		"tree startpos":                       "<depth>",
		"tree --playouts 0":                   "use 1 to 1000000",
		"tree --exploration 1001":             "use 0 to 1000",
		"tree --steps -1":                     "0 to 1000",
		"tree --playouts 5 --table":           "mcts has no",
		"tree --strategy mcts --mobility 2":   "mcts has no",
		"tree 2 --strategy hard --seed 2":     "use --strategy mcts",
		"tree 2 --json --dot":                 "can't be used together",
	} {
		if got := invoke("", strings.Fields(line)...); got.Status != exitUsage || !strings.Contains(got.Stderr, cause) {
			t.Errorf("foothold %s: want %q, got %+v", line, cause, got)
		}
	}
}
