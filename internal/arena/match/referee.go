package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/foothold/internal/format/openings"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// referee conducts one game.
type referee struct {
	config  *Config
	pool    *pool
	fixture fixture
	game    *pgn.Game
	now     position.Position
	seats   [2]*seat
	clocks  [2]clock
	// flag breaks off the game when the mover's time is up. It runs only during a move.
	flag *time.Timer
}

// outcome is a finished game.
type outcome struct {
	fixture fixture
	game    *pgn.Game
	// lastWords are those of a player that forfeited.
	lastWords string
}

// playGame plays a fixture to its end. The outcome means nothing if ctx has ended.
func playGame(ctx context.Context, pool *pool, f fixture, opening openings.Opening) outcome {
	r := referee{config: pool.config, pool: pool, fixture: f, now: opening.End()}
	r.game = &pgn.Game{Start: opening.Start, Moves: slices.Clone(opening.Moves)}
	for side, index := range f.players {
		limit := r.config.limitOf(r.config.Players[index])
		r.game.Players[side], r.clocks[side] = r.config.Players[index].Name, clock{limit, limit.Base}
	}
	defer r.dismiss()
	loser, failure := r.seatPlayers(ctx)
	if failure == nil {
		loser, failure = r.playMoves(ctx)
	}
	if failure == nil {
		r.game.Finish()
		return outcome{fixture: f, game: r.game}
	}
	r.game.Forfeit(loser, failure.how, failure.reason)
	lastWords := failure.lastWords
	if s := r.seats[loser]; s != nil && ctx.Err() == nil {
		lastWords, r.seats[loser] = pool.discard(s), nil
	}
	return outcome{f, r.game, lastWords}
}

func (r *referee) seatPlayers(ctx context.Context) (loser position.Side, failure *fault) {
	for side, player := range r.fixture.players {
		if failure = r.pool.broken[player]; failure != nil {
			return position.Side(side), failure
		}
	}
	// Seeds fit any language's int, and are never 0, which asks for fresh randomness.
	seeds := rand.New(rand.NewPCG(r.config.Seed, uint64(r.fixture.number)+1))
	for side, player := range r.fixture.players {
		if r.seats[side], failure = r.pool.takeReady(ctx, player, 1+seeds.Uint64N(1<<31-1)); failure != nil {
			return position.Side(side), failure
		}
	}
	return 0, nil
}

func (r *referee) dismiss() {
	for _, s := range r.seats {
		if s != nil {
			s.used = true
			r.pool.put(s)
		}
	}
}

// playMoves shares one context and one timer among the moves: making them for each slows a fast match.
func (r *referee) playMoves(ctx context.Context) (loser position.Side, failure *fault) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r.flag = time.AfterFunc(longestTime, cancel)
	defer r.flag.Stop()
	for failure == nil && !r.now.Over() {
		loser, failure = r.now.Turn(), r.playMove(ctx)
	}
	return loser, failure
}

func (r *referee) playMove(ctx context.Context) *fault {
	move := position.Pass
	if r.now.Placements() != 0 {
		reply, failure := r.ask(ctx)
		if failure != nil {
			return failure
		}
		var err error
		if move, err = r.now.ParseMove(reply); err != nil {
			return &fault{how: pgn.IllegalMove, reason: r.explainIllegal(reply, err)}
		}
	}
	r.game.Moves, r.now = append(r.game.Moves, move), r.now.Play(move)
	return nil
}

// ask gets the mover's reply, on its clock.
func (r *referee) ask(ctx context.Context) (string, *fault) {
	side := r.now.Turn()
	clock := &r.clocks[side]
	allowed := clock.allowed(r.config.Allowances)
	began := time.Now()
	r.flag.Reset(allowed)
	reply, err := r.seats[side].move(ctx, turn{r.game.Start, r.now, r.game.Moves, r.limits(side)})
	fallen := !r.flag.Stop()
	spent := time.Since(began)
	if failure, ok := errors.AsType[*fault](err); ok {
		return "", failure
	}
	if err != nil || fallen || spent > allowed {
		return "", r.overstepped(clock.Limit, allowed)
	}
	clock.charge(spent)
	return reply, nil
}

func (r *referee) limits(side position.Side) client.Limits {
	own := r.clocks[side]
	limits := client.Limits{Depth: own.Depth, Nodes: own.Nodes, MoveTime: own.MoveTime}
	if own.Base == 0 {
		return limits
	}
	for i, clock := range r.clocks {
		if clock.Base == 0 {
			clock = own // An opponent with no clock is shown with the mover's.
		}
		limits.Time[i], limits.Increment[i] = max(time.Millisecond, clock.remaining), clock.Increment
	}
	return limits
}

func (r *referee) overstepped(limit Limit, allowed time.Duration) *fault {
	reason := fmt.Sprintf("sent no bestmove within %v", allowed.Round(time.Millisecond))
	how := pgn.Hang
	if limit.timed() {
		how, reason = pgn.TimeForfeit, fmt.Sprintf("%s, which includes %v of grace", reason, r.config.Grace)
	}
	if _, external := r.seats[r.now.Turn()].engine.(*bot); external {
		reason += flushAdvice
	}
	return &fault{how: how, reason: reason}
}

func (r *referee) explainIllegal(reply string, err error) string {
	if reply == "" {
		return "sent bestmove with no move after it"
	}
	reason := textfile.OneLine(fmt.Sprintf("sent bestmove %.20s: %v", reply, err))
	if moves := r.game.Moves; len(moves) >= 2 && reply == moves[len(moves)-2].String() {
		reason += " (that was its last move too: it may have answered one go twice)"
	}
	return reason
}
