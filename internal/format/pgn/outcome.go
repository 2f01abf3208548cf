package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/position"
)

// outcome sets how g ended. The board decides a game that was played out, and the tags any other.
func (d *draft) outcome(g *Game, final position.Position) error {
	claimed, err := d.claimedResult()
	if err != nil {
		return err
	}
	how := Termination(strings.ToLower(strings.TrimSpace(cmp.Or(d.take(exactTermination), d.take("Termination")))))
	reason, margin := d.take("Reason"), strings.TrimSpace(d.take("Margin"))
	if verdict := d.take("Adjudicated"); verdict != "" {
		how, reason = cmp.Or(how, adjudicated(verdict)), cmp.Or(reason, verdict)
	}
	g.finishAt(final)
	switch {
	case claimed == position.Unfinished:
		if strings.EqualFold(d.take("Forfeit"), "both") {
			g.ForfeitBoth(cmp.Or(how, Abandoned), reason)
		}
		return nil
	case final.Over() && !how.namesAFault():
		if claimed != g.Result {
			return fmt.Errorf("the result is given as %s, but the moves end in %s", ResultText(claimed), ResultText(g.Result))
		}
	case how == Normal:
		return errors.New("the game is said to have ended normally, but its moves stop before the end")
	default:
		if how == "" || how == Unterminated {
			how = Abandoned
		}
		g.Result = claimed
		winner, decided := g.Winner()
		g.Forfeit(winner.Other(), how, reason)
		if !decided {
			g.Result, g.Margin = position.Draw, 0
		}
		return nil
	}
	if given, err := strconv.Atoi(margin); margin != "" && (err != nil || given != g.Margin) {
		return fmt.Errorf("tag Margin is %s, but the moves end in a margin of %d for Red", quote(margin), g.Margin)
	}
	return nil
}

// adjudicated is the ending that Cute Games means by its tag Adjudicated.
func adjudicated(verdict string) Termination {
	switch verdict {
	case "Out of time":
		return TimeForfeit
	case "Crashed":
		return Crash
	case "Illegal move":
		return IllegalMove
	}
	return Abandoned
}

func (d *draft) claimedResult() (position.Result, error) {
	text := strings.TrimSpace(d.take("Result"))
	tagged, ok := parseResult(text)
	switch {
	case text == "" || text == "?":
		return d.result, nil
	case !ok:
		return 0, fmt.Errorf("tag Result is %s: write 1-0, 0-1, 1/2-1/2 or *", quote(text))
	case d.ended && tagged != d.result:
		return 0, fmt.Errorf("tag Result is %s, but %s follows the moves", text, ResultText(d.result))
	}
	return tagged, nil
}
