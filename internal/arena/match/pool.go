package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/foothold/internal/format/pgn"
)

// spareSeats is how many engines are kept beyond the two for each game at once.
const spareSeats = 16

// seat is an engine and whose it is.
type seat struct {
	engine
	player int
	// used is set once it has been through a game.
	used bool
}

// pool keeps engines between games, and bounds how many are alive however large the field.
type pool struct {
	config *Config
	logs   *logs
	// broken holds why a roster's player could not start. It is fixed before the first game.
	broken []*fault

	mutex sync.Mutex
	// idle has the longest unused first.
	idle  []*seat
	alive int
}

func newPool(c *Config, logs *logs) *pool {
	return &pool{config: c, logs: logs, broken: make([]*fault, len(c.Players))}
}

// takeReady is an engine that is ready for a new game.
func (p *pool) takeReady(ctx context.Context, player int, seed uint64) (*seat, *fault) {
	for {
		s, failure := p.take(ctx, player)
		if failure != nil {
			return nil, failure
		}
		if failure = p.prepare(ctx, s, seed); failure == nil {
			return s, nil
		}
		failure.lastWords = p.discard(s)
		// One that exited after its last game has done nothing wrong in this one.
		if !s.used || failure.how != pgn.Crash {
			return nil, failure
		}
	}
}

func (p *pool) prepare(ctx context.Context, s *seat, seed uint64) *fault {
	ctx, cancel := context.WithTimeout(ctx, p.config.Startup)
	defer cancel()
	err := s.newGame(ctx, seed)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ctx.Err()):
		return &fault{how: pgn.Hang, reason: fmt.Sprintf("sent no readyok within %v of uginewgame%s", p.config.Startup, flushAdvice)}
	}
	return &fault{how: pgn.Crash, reason: "was sent uginewgame, and " + err.Error()}
}

func (p *pool) take(ctx context.Context, player int) (*seat, *fault) {
	if p.broken[player] != nil {
		return nil, p.broken[player]
	}
	found, evicted := p.reserve(player)
	if found != nil {
		return found, nil
	}
	if evicted != nil {
		evicted.close(quitGrace)
	}
	engine, failure := p.launch(ctx, player)
	if failure != nil {
		p.vacate()
		return nil, failure
	}
	return &seat{engine: engine, player: player}, nil
}

// reserve finds an idle engine of the player, or else makes room for a new one.
func (p *pool) reserve(player int) (found, evicted *seat) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if i := slices.IndexFunc(p.idle, func(s *seat) bool { return s.player == player }); i >= 0 {
		found, p.idle = p.idle[i], slices.Concat(p.idle[:i], p.idle[i+1:])
	} else if p.alive < 2*p.config.Concurrency+spareSeats {
		p.alive++
	} else {
		evicted, p.idle = p.idle[0], p.idle[1:]
	}
	return found, evicted
}

func (p *pool) launch(ctx context.Context, index int) (engine, *fault) {
	player := p.config.Players[index]
	strategy, builtIn := player.strategy()
	if !builtIn {
		return launchBot(ctx, p.config, player, p.logs.players[index])
	}
	engine, err := newBuiltin(strategy, p.config.optionsOf(player))
	if err != nil {
		return nil, &fault{how: pgn.NoStart, reason: err.Error()}
	}
	if p.config.limitOf(player).timed() {
		engine.warmUp(ctx, p.config.Start)
	}
	return engine, nil
}

func (p *pool) put(s *seat) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, s)
}

// discard ends an engine at once, so that nothing it says late reaches another game.
func (p *pool) discard(s *seat) (lastWords string) {
	s.close(0)
	p.vacate()
	return s.lastWords()
}

func (p *pool) vacate() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.alive--
}

// close ends the engines, which must all have been put back or discarded.
func (p *pool) close() {
	var closing sync.WaitGroup
	for _, s := range p.idle {
		closing.Go(func() { s.close(quitGrace) })
	}
	closing.Wait()
	p.idle = nil
}
