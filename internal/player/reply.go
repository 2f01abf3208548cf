package player

import (
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/foothold/position"
)

// maxInfoLines is how many of a move's last info lines are kept.
const maxInfoLines = 64

// Reply is a bot's answer to a [Turn].
type Reply struct {
	Move position.Move
	// Word is what came after "bestmove", which may be no legal move.
	Word string

	// Score, Depth, Nodes and PV are the last that it gave for its best line, and zero if it gave none.
	// Score is the mover's, as in "score cp", or with Mate as in "score mate".
	Score          int
	HasScore, Mate bool
	Depth          int
	Nodes          int64
	// PV is unchecked.
	PV []string
	// Info is a program's last info lines, as they came.
	Info []string
	// Stderr is the end of what a program wrote there during this move.
	Stderr string

	// Time is what the move costs on its clock, which leaves out the time that it was kept from running.
	Time time.Duration
	// Suspended is how long this whole process stood still during the move, as under Ctrl-Z.
	Suspended time.Duration
}

// read takes a line of a program's output, and reports whether it was the bestmove.
func (r *Reply) read(line string) (done bool) {
	if strings.HasPrefix(line, "bestmove") {
		words := append(strings.Fields(line), "")
		if done = words[0] == "bestmove"; done {
			r.Word = words[1]
		}
	} else if strings.HasPrefix(line, "info") {
		if len(r.Info) == maxInfoLines {
			r.Info = r.Info[1:]
		}
		r.Info = append(r.Info, line)
		r.readInfo(strings.Fields(line))
	}
	return done
}

func (r *Reply) readInfo(words []string) {
	next := *r
	for i := 1; i < len(words)-1 && words[i] != "string"; i++ {
		switch value := words[i+1]; words[i] {
		case "multipv":
			if value != "1" {
				return
			}
		case "depth":
			if depth, err := strconv.ParseUint(value, 10, 15); err == nil {
				next.Depth = int(depth)
			}
		case "nodes":
			if nodes, err := strconv.ParseInt(value, 10, 64); err == nil {
				next.Nodes = nodes
			}
		case "score":
			next.readScore(words[i+1:])
		case "pv":
			next.PV = words[i+1:]
		}
	}
	*r = next
}

// readScore also takes a bare number, and one with a fraction, as students print them.
func (r *Reply) readScore(words []string) {
	mate := words[0] == "mate"
	if len(words) > 1 && (mate || words[0] == "cp") {
		words = words[1:]
	}
	if score, err := strconv.ParseFloat(words[0], 64); err == nil && math.Abs(score) <= math.MaxInt32 {
		r.Score, r.HasScore, r.Mate = int(math.Round(score)), true, mate
	} else {
		r.Score, r.HasScore, r.Mate = 0, false, false
	}
}
