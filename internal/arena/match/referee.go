package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"example.com/foothold/internal/format/openings"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// longSuspension is the pause of the referee after which a timed game is not trusted, whatever its clocks say.
const longSuspension = time.Second

// referee conducts one game.
type referee struct {
	pool    *pool
	attempt *attempt
	fixture Fixture
	game    *pgn.Game
	turn    player.Turn
	seats   [2]*seat
}

// Outcome is a finished game.
type Outcome struct {
	Fixture Fixture
	Game    *pgn.Game
	// faults are those of the sides that forfeited.
	faults [2]*player.Fault
}

// LastWords are those of the side that forfeited. If both did there are none, lest one be shown the other's.
func (o Outcome) LastWords() string {
	loser, forfeited := o.Game.Forfeited()
	if !forfeited {
		return ""
	}
	return o.faults[loser].LastWords
}

// playGame plays a fixture to its end. An error means that the game has no result.
func (m *Match) playGame(ctx context.Context, a *attempt, f Fixture) (Outcome, error) {
	r := newReferee(m.pool, a, f, m.openings[f.Opening%len(m.openings)])
	defer r.release()
	faults, err := r.seatPlayers(ctx)
	if err == nil && faults == [2]*player.Fault{} {
		faults, err = r.playMoves(ctx)
	}
	switch red, other := faults[position.Player1], faults[position.Player2]; {
	case err != nil:
		return Outcome{}, err
	case red != nil && other != nil:
		r.game.ForfeitBoth(pgn.NoStart, fmt.Sprintf("%s: %s; %s: %s", r.game.Players[0], red.Error(), r.game.Players[1], other.Error()))
	case red != nil:
		r.game.Forfeit(position.Player1, red.How, red.Error())
	case other != nil:
		r.game.Forfeit(position.Player2, other.How, other.Error())
	default:
		r.game.Finish()
	}
	return Outcome{f, r.game, faults}, nil
}

func newReferee(pool *pool, a *attempt, f Fixture, opening openings.Opening) *referee {
	longest := len(opening.Moves) + opening.Start.Empty().Count()
	g := &pgn.Game{
		Start:    opening.Start,
		Moves:    append(make([]position.Move, 0, longest), opening.Moves...),
		Comments: slices.Grow(slices.Repeat([]string{pgn.Book}, len(opening.Moves)), longest),
	}
	g.SetTag("Date", time.Now().Format("2006.01.02"))
	g.SetTag("OpeningPlies", strconv.Itoa(len(opening.Moves)))
	r := &referee{pool: pool, attempt: a, fixture: f, game: g, turn: player.Turn{Start: opening.Start, Now: opening.End()}}
	for side, tag := range [2]string{"WhiteLimit", "BlackLimit"} {
		who := pool.config.Players[f.Players[side]]
		limit := pool.config.limitOf(who)
		g.Players[side], r.turn.Clocks[side] = who.Name, player.NewClock(limit)
		if text := limit.String(); text != "" {
			g.SetTag(tag, text)
		}
	}
	return r
}

func (r *referee) seatPlayers(ctx context.Context) (faults [2]*player.Fault, err error) {
	f := r.fixture
	if faults = [2]*player.Fault{r.pool.broken[f.Players[0]], r.pool.broken[f.Players[1]]}; cmp.Or(faults[:]...) != nil {
		return faults, nil
	}
	seeds := rand.New(rand.NewPCG(f.Seed, uint64(f.Number)+1))
	for side, who := range f.Players {
		r.seats[side], err = r.pool.takeReady(ctx, who, r.attempt.table, f.Number, 1+seeds.Uint64N(player.MaxSeed))
		if faults[side], err = r.attempt.judge(who, err); err != nil {
			break
		}
	}
	return faults, err
}

func (r *referee) release() {
	for _, s := range r.seats {
		if s != nil {
			s.used = true
			r.pool.put(s)
		}
	}
}

func (r *referee) playMoves(ctx context.Context) (faults [2]*player.Fault, err error) {
	for g := r.game; !r.turn.Now.Over(); {
		side, move, comment := r.turn.Now.Turn(), position.Pass, ""
		if r.turn.Now.Placements() != 0 {
			var reply player.Reply
			if reply, err = r.ask(ctx, side); err != nil {
				faults[side], err = r.attempt.judge(r.fixture.Players[side], err)
				return faults, err
			}
			move = reply.Move
			comment = pgn.Thought{Score: reply.Score, HasScore: reply.HasScore, Mate: reply.Mate, Depth: reply.Depth, Time: reply.Time}.String()
		}
		g.Moves, g.Comments, r.turn.Now = append(g.Moves, move), append(g.Comments, comment), r.turn.Now.Play(move)
	}
	return faults, nil
}

// ask gets the mover's reply, on its clock.
func (r *referee) ask(ctx context.Context, side position.Side) (player.Reply, error) {
	s, clock := r.seats[side], &r.turn.Clocks[side]
	r.turn.Moves = r.game.Moves
	s.stderr.mark(r.fixture.Number, (len(r.game.Moves)+int(r.game.Start.Turn()))/2+1)
	reply, err := s.Move(ctx, &r.turn)
	if err != nil {
		r.seats[side], err = nil, r.pool.dismiss(ctx, s, err)
	}
	if clock.Timed() && reply.Suspended >= longSuspension && r.attempt.suspensions < maxSuspensions && !errors.Is(err, context.Canceled) {
		return reply, errSuspended
	}
	clock.Charge(reply.Time)
	return reply, err
}
