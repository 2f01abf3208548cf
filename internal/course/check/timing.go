package check

import (
	"cmp"
	"fmt"
	"time"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

const (
	// attempts is how often an engine must be late before that is a fault, and not a slow first run of its code.
	attempts = 3
	// stopTime is how long a search may run on after stop.
	stopTime = time.Second
)

// middlegame is a position with much to think about, and the given side to move.
func (s *session) middlegame(side position.Side) line {
	lines := s.games.positions(func(p position.Position) bool { return p.Turn() == side && canPlace(p) })
	return lines[min(3, len(lines)-1)]
}

// endgame is a position where even a thousand playouts, which no depth binds, take a slow language little time.
func (s *session) endgame() line {
	const fewCells = 8
	lines := s.games.positions(func(p position.Position) bool { return canPlace(p) && p.Empty().Count() <= fewCells })
	return append(lines, s.middlegame(position.Player1))[0]
}

// insist repeats an attempt while the engine is late in it.
func insist(attempt func() *problem) (trouble *problem) {
	for range attempts {
		trouble = attempt()
		if trouble == nil || !trouble.late {
			break
		}
	}
	return trouble
}

// timedMove asks for a legal move within the allowed time and the grace.
func (s *session) timedMove(l line, allowed time.Duration, goLines ...string) (position.Move, time.Duration, *problem) {
	move, spent, trouble := s.legalMove(l, goLines...)
	if trouble == nil {
		trouble = s.overran(spent, allowed, goLines...)
	}
	return move, spent, trouble
}

func (s *session) overran(spent, allowed time.Duration, goLines ...string) *problem {
	if spent <= allowed+s.Grace {
		return nil
	}
	trouble := faultf("It took %d ms, where it had %d ms and %d ms of grace.", spent.Milliseconds(),
		allowed.Milliseconds(), s.Grace.Milliseconds())
	trouble.late = true
	for _, sent := range append([]string{s.askedAs}, goLines...) {
		trouble.Exchange = append(trouble.Exchange, "> "+sent)
	}
	return trouble
}

func (s *session) inTime(l line, allowed time.Duration, goLines ...string) *problem {
	return insist(func() *problem {
		_, _, trouble := s.timedMove(l, allowed, goLines...)
		return trouble
	})
}

func (s *session) checkLimits() (string, *problem) {
	for side, allowed := range []time.Duration{100 * time.Millisecond, 300 * time.Millisecond} {
		if trouble := s.inTime(s.middlegame(position.Side(side)), allowed, client.Limits{MoveTime: allowed}.Command()); trouble != nil {
			return "", trouble.hint(player.TimeRule)
		}
	}
	for _, limits := range []client.Limits{{Depth: 1}, {Nodes: 100}} {
		if _, _, trouble := s.legalMove(s.endgame(), limits.Command()); trouble != nil {
			return "", trouble.hint("go does not always come with a time. An engine may ignore depth and nodes, but it must still answer.")
		}
	}
	return "It keeps to movetime, and answers under depth and nodes.", nil
}

func (s *session) checkClocks() (string, *problem) {
	const (
		little = 200 * time.Millisecond
		plenty = 30 * time.Second
		clocks = "p1time and p1inc are Red's, p2time and p2inc the other side's, all in milliseconds. Spend a small share of your own time."
	)
	for _, side := range []position.Side{position.Player1, position.Player2} {
		limits := client.Limits{Time: [2]time.Duration{plenty, plenty}}
		limits.Time[side] = little
		if trouble := s.inTime(s.middlegame(side), little, limits.Command()); trouble != nil {
			return "", trouble.hint(clocks)
		}
	}
	manyMoves := client.Limits{Time: [2]time.Duration{little, little}}.Command() + " movestogo 40"
	if trouble := s.inTime(s.middlegame(position.Player1), little, manyMoves); trouble != nil {
		return "", trouble.hint("movestogo is the moves until more time is added. An engine may ignore it.")
	}
	game := func() *problem { return s.playOnTheClock(2*time.Second, 50*time.Millisecond) }
	if trouble := insist(game); trouble != nil {
		return "", trouble.hint(clocks)
	}
	// Only a warning, as few time controls have an increment above their base.
	limits := client.Limits{Time: [2]time.Duration{little, little}, Increment: [2]time.Duration{time.Second, time.Second}}
	return "It reads its own clock, and got through a game at 2+0.05.", s.inTime(s.middlegame(position.Player1), little, limits.Command()).
		as(Warning).hint("The increment is added after the move, so never plan to spend more than is on the clock.")
}

func (s *session) playOnTheClock(base, increment time.Duration) *problem {
	s.spent = 0 // Each attempt gets as long.
	limits := client.Limits{Time: [2]time.Duration{base, base}, Increment: [2]time.Duration{increment, increment}}
	left := &limits.Time[position.Player1]
	return s.playGame(position.Player1, 0, func(l line) (position.Move, *problem) {
		move, spent, trouble := s.timedMove(l, *left, limits.Command())
		if trouble != nil && trouble.late {
			trouble.Message = fmt.Sprintf("It ran out of time in a game at %v+%v. %s", base.Seconds(),
				increment.Seconds(), trouble.Message)
		}
		*left = max(0, *left-spent) + increment
		return move, trouble
	})
}

func (s *session) checkStop() (string, *problem) {
	const advice = "go infinite searches until stop, so either read input while you search, or set a short limit of your own."
	if trouble := s.settle("stop"); trouble != nil {
		trouble.Hints = []string{"Ignore a stop that comes when no search is running."}
		return "", trouble
	}
	l := s.middlegame(position.Player1)
	waited := false
	midway := func() (trouble *problem) {
		waited, trouble = s.stopMidway(l)
		return trouble
	}
	if trouble := insist(midway); trouble != nil {
		return "", trouble.hint(advice, "GUIs need this. Foothold's matches do not, so --skip stop leaves it out.")
	}
	for range 5 {
		if trouble := s.inTime(l, stopTime, "go infinite", "stop"); trouble != nil {
			return "", trouble.hint("This stop came right after its go. If a thread searches, clear the stop flag before you start it, not inside it.")
		}
	}
	if !waited {
		return "It answers go infinite without waiting for stop, which does no harm in a match.", nil
	}
	return "It ends go infinite on stop, and ignores a stop when idle.", nil
}

// stopMidway lets a search get going, stops it, and times the reply from then.
func (s *session) stopMidway(l line) (waited bool, trouble *problem) {
	var spent time.Duration
	const lead = 200 * time.Millisecond
	lines := []string{s.positionCommand(l), "go infinite"}
	request := player.Request{Lines: lines, Reply: "bestmove", Wait: lead, Exact: true}
	words, _, _ := s.engine.Ask(s.ctx, request) // Any fault but a silence shows again at the stop.
	waited = len(words) == 0
	if waited {
		request.Lines = []string{"stop"}
		words, spent, trouble = s.ask(request, nil)
	}
	if trouble == nil {
		_, trouble = s.judge(l, moveIn(words))
	}
	return waited, cmp.Or(trouble, s.overran(spent, stopTime, "go infinite", "stop"))
}
