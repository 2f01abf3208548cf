package player

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Info is one info line. It is read generously, as students print them, and what it lacks is zero.
type Info struct {
	Depth int
	Nodes int64
	// Score is the mover's, as in "score cp", or with Mate as in "score mate". It may be infinite.
	Score          float64
	HasScore, Mate bool
	// Bound marks a lowerbound or an upperbound, and RunnerUp a line that multipv does not rank first.
	Bound, RunnerUp bool
	// Move is the root move that the line is about, and PV the play that it expects. Both are unchecked.
	Move string
	PV   []string
	// Unreadable holds what came in place of a number, by the number's name: depth, nodes or score.
	Unreadable map[string]string
}

// ReadInfo reads a line that begins with "info".
func ReadInfo(line string) (info Info) {
	words := strings.Fields(strings.ToLower(line))
	if end := slices.Index(words, "string"); end >= 0 {
		words = words[:end]
	}
	info.Bound = slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound")
	for i := 1; i+1 < len(words); i++ {
		name, value := words[i], words[i+1]
		switch name {
		case "multipv":
			info.RunnerUp = value != "1"
		case "depth":
			info.Depth = int(info.count(name, value, math.MaxInt16))
		case "nodes":
			info.Nodes = info.count(name, value, math.MaxInt64/2)
		case "score", "cp", "mate":
			if value != "cp" && value != "mate" {
				info.Score, info.HasScore = info.number("score", value, func(n float64) bool { return !math.IsNaN(n) })
				info.Mate = info.HasScore && name == "mate"
			}
		case "currmove":
			info.Move = value
		case "pv":
			info.Move, info.PV = value, words[i+1:]
		}
	}
	return info
}

func (info *Info) count(name, word string, most float64) int64 {
	count, _ := info.number(name, word, func(n float64) bool { return n >= 0 && n <= most && n == math.Trunc(n) })
	return int64(count)
}

func (info *Info) number(name, word string, fits func(float64) bool) (float64, bool) {
	number, err := strconv.ParseFloat(word, 64)
	if err == nil && fits(number) {
		return number, true
	}
	if info.Unreadable == nil {
		info.Unreadable = map[string]string{}
	}
	info.Unreadable[name] = word
	return 0, false
}
