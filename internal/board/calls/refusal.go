package calls

import (
	"context"
	"errors"
	"fmt"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// Code names the cause of a refusal. Each of the page's languages has words for every one.
type Code string

// These are the codes that a transport tells apart. Any other is a fault of the request.
const (
	BadRequest Code = "badRequest"
	TooLarge   Code = "tooLarge"
	Busy       Code = "busy"
	Offline    Code = "offline"
	NotSaved   Code = "notSaved"
	NotRead    Code = "notRead"
	BotFailed  Code = "botFailed"
)

// Refusal is why a call has no answer.
type Refusal struct {
	// Message is in English, and as exact as it can be.
	Message string `json:"error"`
	Code    Code   `json:"code"`
	// Facts fill the gaps in the page's words for the code.
	Facts facts `json:"facts,omitempty"`
}

type facts = map[string]any

// ErrTooLarge refuses a request of more than [MostBytes].
var ErrTooLarge = refusal(TooLarge, fmt.Errorf("the request is over %d MiB", MostBytes>>20))

func (r *Refusal) Error() string { return r.Message }

func refusal(code Code, err error) *Refusal { return &Refusal{Message: err.Error(), Code: code} }

func (r *Refusal) with(known facts) *Refusal {
	r.Facts = known
	return r
}

var faultCodes = map[position.Fault]Code{
	position.GameIsOver: "illegalOver", position.NeedlessPass: "illegalPass", position.OffBoard: "illegalOutside",
	position.Occupied: "illegalTaken", position.NotTouching: "illegalApart", position.OutInfluenced: "illegalInfluence",
}

// refusalOf gives any error its code.
func refusalOf(err error) *Refusal {
	if known, ok := errors.AsType[*Refusal](err); ok {
		return known
	}
	if illegal, ok := errors.AsType[*position.IllegalMoveError](err); ok {
		if error(illegal) == err { //nolint:errorlint // It is wrapped when it is one of a list of moves.
			return refusal(faultCodes[illegal.Fault], err)
		}
		return refusal("badMove", err).with(facts{"move": illegal.Move, "rule": faultCodes[illegal.Fault]})
	}
	if bad, ok := errors.AsType[*pgn.Error](err); ok {
		return refusal("badRecord", err).with(facts{"line": bad.Line})
	}
	if failed, ok := errors.AsType[*play.BotError](err); ok {
		return refusal(BotFailed, err).with(facts{"name": failed.Name, "how": failed.How})
	}
	switch {
	case errors.Is(err, context.Canceled):
		return refusal(Offline, err)
	case errors.Is(err, play.ErrOver):
		return refusal(faultCodes[position.GameIsOver], err)
	case errors.Is(err, play.ErrUnknownPlayer):
		return refusal("badPlayer", err)
	default:
		return refusal(BadRequest, err)
	}
}
