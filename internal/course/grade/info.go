package grade

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/position"
)

// info is what a bot's info lines say of one search. It is read generously, since a bot need print none.
type info struct {
	// scores are the exact ones of the last depth. There are several if it prints a line for each move.
	// A won or lost game with no figure, as in "score mate 3", is an infinity.
	scores []float64
	// nodes is the largest count, or 0.
	nodes float64
}

func readInfo(lines []string, played position.Move) (read info) {
	scoredDepth := 0.0
	for _, line := range lines {
		words := strings.Fields(strings.ToLower(line))
		if end := slices.Index(words, "string"); end >= 0 {
			words = words[:end]
		}
		if nodes, ok := numberAfter(words, "nodes"); ok && !math.IsInf(nodes, 0) {
			read.nodes = max(read.nodes, nodes)
		}
		score, ok := readScore(words)
		if !ok {
			continue
		}
		if depth, ok := numberAfter(words, "depth"); ok && depth != scoredDepth {
			scoredDepth, read.scores = depth, nil
		}
		if !slices.Contains(words, "lowerbound") && !slices.Contains(words, "upperbound") && !namesAnother(words, played) {
			read.scores = append(read.scores, score)
		}
	}
	return read
}

// namesAnother reports whether a line is about a root move that was not played.
func namesAnother(words []string, played position.Move) bool {
	i := slices.IndexFunc(words, func(word string) bool { return word == "currmove" || word == "pv" })
	if i < 0 || i+1 == len(words) {
		return false
	}
	move, err := position.ParseMove(words[i+1])
	return err == nil && move != played
}

func readScore(words []string) (float64, bool) {
	if mate, ok := numberAfter(words, "mate"); ok {
		return math.Copysign(math.Inf(1), mate), mate != 0
	}
	if score, ok := numberAfter(words, "cp"); ok {
		return score, true
	}
	return numberAfter(words, "score")
}

func numberAfter(words []string, name string) (float64, bool) {
	i := slices.Index(words, name)
	if i < 0 || i+1 == len(words) {
		return 0, false
	}
	number, err := strconv.ParseFloat(words[i+1], 64)
	return number, err == nil && !math.IsNaN(number)
}

// decided is less than any won game scores, and more than any formula gives.
const decided = 10000

// allows reports whether it printed a value, or no score at all.
func (i info) allows(value int) bool {
	return len(i.scores) == 0 || slices.ContainsFunc(i.scores, func(score float64) bool {
		if math.IsInf(score, 0) {
			return math.Copysign(1, score)*float64(value) > decided
		}
		return math.Abs(score-float64(value)) < 1e-3
	})
}

// scaled has the scores in another unit.
func (i info) scaled(factor float64) info {
	i.scores = slices.Clone(i.scores)
	for j := range i.scores {
		i.scores[j] *= factor
	}
	return i
}

// score is the last one, in words. There must be one.
func (i info) score() string {
	switch last := i.scores[len(i.scores)-1]; {
	case math.IsInf(last, 1):
		return "a won game"
	case math.IsInf(last, -1):
		return "a lost game"
	default:
		return "a score of " + strconv.FormatFloat(last, 'g', 10, 64)
	}
}
