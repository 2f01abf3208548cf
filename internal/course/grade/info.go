package grade

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// info is what a bot's info lines say of one search. A bot need print none.
type info struct {
	// scores are the exact ones of the last depth. There are several if it prints a line for each move.
	// A won or lost game with no figure, as in "score mate 3", is an infinity.
	scores []float64
	// nodes is the largest count, or 0.
	nodes float64
	// badNodes and badScore are what it printed for them that is no number.
	badNodes, badScore string
}

func sumUp(lines []player.Info, played position.Move) (sum info) {
	scoredDepth := 0
	for _, line := range lines {
		sum.nodes = max(sum.nodes, float64(line.Nodes))
		sum.badNodes = cmp.Or(sum.badNodes, line.Unreadable["nodes"])
		sum.badScore = cmp.Or(sum.badScore, line.Unreadable["score"])
		if !line.HasScore || line.Mate && line.Score == 0 {
			continue
		}
		if line.Depth != 0 && line.Depth != scoredDepth {
			scoredDepth, sum.scores = line.Depth, nil
		}
		about, err := position.ParseMove(line.Move)
		switch {
		case line.Bound, err == nil && about != played:
		case line.Mate:
			sum.scores = append(sum.scores, math.Copysign(math.Inf(1), line.Score))
		default:
			sum.scores = append(sum.scores, line.Score)
		}
	}
	return sum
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
