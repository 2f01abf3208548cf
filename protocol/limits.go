package protocol

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/wire"
	"example.com/foothold/search"
)

const (
	// leastSearch is the limit that [search.Limits] takes for zero, which to it means none.
	leastSearch = -1
	// Larger numbers change nothing, and could overflow in a search's sums.
	maxMilliseconds = int64(365 * 24 * time.Hour / time.Millisecond)
	maxPlies        = 200
	// maxFaults keeps one bad line from drawing thousands of errors.
	maxFaults = 5
)

// goArgs is what follows the word go, less the words at fault.
type goArgs struct {
	numbers          map[string]int64
	moves            position.Bitboard
	infinite, ponder bool
	faults           []error
}

// goKeyword is a keyword of go in UGI's spelling, or "" for any other word.
func goKeyword(word string) string {
	switch word {
	case "wtime", "winc":
		return "p1" + word[1:]
	case "btime", "binc":
		return "p2" + word[1:]
	case "depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "movestogo", "searchmoves", "infinite", "ponder":
		return word
	default:
		return ""
	}
}

func parseGo(p position.Position, words []string) goArgs {
	args := goArgs{numbers: map[string]int64{}}
	for len(words) > 0 {
		// Each word owns those after it, up to the next keyword.
		end := 1 + slices.IndexFunc(words[1:], func(word string) bool { return goKeyword(word) != "" })
		if end == 0 {
			end = len(words)
		}
		args.take(p, words[0], words[1:end])
		words = words[end:]
	}
	return args
}

func (a *goArgs) take(p position.Position, word string, values []string) {
	switch keyword := goKeyword(word); keyword {
	case "":
		a.unknown(word)
		return
	case "infinite":
		a.infinite = true
	case "ponder":
		a.ponder = true
	case "searchmoves":
		a.takeMoves(p, values)
		return
	default:
		var value string
		if len(values) > 0 {
			value, values = values[0], values[1:]
		}
		if number, err := wire.Integer(word, value); err != nil {
			a.fault(err)
		} else {
			a.numbers[keyword] = number
		}
	}
	if len(values) > 0 {
		a.unknown(values[0])
	}
}

func (a *goArgs) takeMoves(p position.Position, words []string) {
	if len(words) == 0 {
		a.fault(errors.New("searchmoves needs at least one move"))
	}
	for _, word := range words {
		if move, err := p.ParseMove(word); err != nil {
			a.fault(fmt.Errorf("searchmoves: %w", err))
		} else {
			a.moves |= move.Bit()
		}
	}
}

func (a *goArgs) unknown(word string) {
	a.fault(fmt.Errorf("go does not take %.80q: use depth, nodes, movetime, p1time, p2time, p1inc, p2inc, movestogo, searchmoves, infinite, ponder or perft", word))
}

func (a *goArgs) fault(err error) {
	if len(a.faults) < maxFaults {
		a.faults = append(a.faults, err)
	}
}

// limits is those that bind the mover.
func (a *goArgs) limits(mover position.Side) search.Limits {
	limits := search.Limits{
		Depth:    int(min(a.limit("depth"), maxPlies)),
		Nodes:    a.limit("nodes"),
		MoveTime: milliseconds(a.limit("movetime")),
		Moves:    a.moves,
		Infinite: a.infinite,
	}
	player := fmt.Sprintf("p%d", mover+1)
	if remaining := a.limit(player + "time"); remaining != 0 {
		limits.Clock = &search.Clock{
			Remaining: milliseconds(remaining),
			Increment: milliseconds(max(a.numbers[player+"inc"], 0)),
			MovesToGo: int(min(max(a.numbers["movestogo"], 0), maxPlies)),
		}
	}
	return limits
}

// limit is a keyword's number as [search.Limits] reads it.
func (a *goArgs) limit(keyword string) int64 {
	number, given := a.numbers[keyword]
	if given && number <= 0 {
		return leastSearch
	}
	return number
}

func milliseconds(count int64) time.Duration {
	return time.Duration(min(count, maxMilliseconds)) * time.Millisecond
}

// describeLimits says what a search was asked, for debug.
func describeLimits(limits search.Limits) string {
	if limits.Infinite {
		return "no limit"
	}
	var parts []string
	if limits.Depth != 0 {
		parts = append(parts, fmt.Sprintf("depth %d", max(limits.Depth, 0)))
	}
	if limits.Nodes != 0 {
		parts = append(parts, fmt.Sprintf("%d nodes", max(limits.Nodes, 0)))
	}
	if limits.MoveTime != 0 {
		parts = append(parts, max(limits.MoveTime, 0).String())
	}
	if clock := limits.Clock; clock != nil {
		parts = append(parts, fmt.Sprintf("a clock of %v + %v", max(clock.Remaining, 0), clock.Increment))
	}
	if len(parts) == 0 {
		return "the default of a second"
	}
	return strings.Join(parts, ", ")
}
