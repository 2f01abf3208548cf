package player

import (
	"cmp"
	"math"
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
	// Info is a program's last info lines.
	Info []Info
	// Stderr is the end of what a program wrote there during this move.
	Stderr string

	// Time is what the move costs on its clock, which leaves out the time that it was kept from running.
	Time time.Duration
	// Excused is the time left out, and Suspended how long this whole process stood still, as under Ctrl-Z.
	Excused, Suspended time.Duration
}

// read takes a line of a program's output, and reports whether it was the bestmove.
func (r *Reply) read(line string) (done bool) {
	switch FirstWord(line) {
	case "bestmove":
		r.Word = FirstWord(strings.TrimPrefix(line, "bestmove"))
		return true
	case "info":
		r.add(ReadInfo(line))
	}
	return false
}

func (r *Reply) add(info Info) {
	r.Info = append(r.Info[max(0, len(r.Info)+1-maxInfoLines):], info)
	if info.RunnerUp {
		return
	}
	r.Depth, r.Nodes = cmp.Or(info.Depth, r.Depth), cmp.Or(info.Nodes, r.Nodes)
	if info.PV != nil {
		r.PV = info.PV
	}
	switch {
	case info.Unreadable["score"] != "" || math.Abs(info.Score) > math.MaxInt32:
		r.Score, r.HasScore, r.Mate = 0, false, false
	case info.HasScore:
		r.Score, r.HasScore, r.Mate = int(math.Round(info.Score)), true, info.Mate
	}
}
