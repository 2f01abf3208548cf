package match

import (
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/foothold/internal/player"
)

// spareSeats is how many bots are kept beyond the two for each game at once.
const spareSeats = 16

// seat is a running bot and whose it is.
type seat struct {
	*player.Bot
	who int
	// table is the one at which it last played.
	table  int
	stderr *markedLog
	// used is set once it has been through a game.
	used bool
}

// pool keeps bots between games, and bounds how many are alive however large the field.
type pool struct {
	config *Config
	logs   []*playerLog
	// cores is each table's share. A table is a place for one game at a time.
	cores [][]int
	// broken holds why a roster's player could not start. It is fixed before the first game.
	broken []*player.Fault

	mutex sync.Mutex
	// idle has the longest unused first.
	idle          []*seat
	alive         int
	tables, spare int
}

func newPool(c *Config, logs []*playerLog) *pool {
	return &pool{
		config: c, logs: logs, cores: c.shareCores(), broken: make([]*player.Fault, len(c.Players)),
		tables: c.Concurrency, spare: spareSeats,
	}
}

// takeReady is a bot that is ready for a new game.
func (p *pool) takeReady(ctx context.Context, who, table, number int, seed uint64) (*seat, error) {
	for {
		s, err := p.take(ctx, who, table)
		if err != nil {
			return nil, err
		}
		s.stderr.mark(number, 0)
		if err = s.NewGame(ctx, seed); err == nil {
			return s, nil
		}
		// One that exited after its last game has done nothing wrong in this one.
		fault, _ := errors.AsType[*player.Fault](err)
		if err = p.dismiss(ctx, s, err); !s.used || fault == nil || !fault.Exited {
			return nil, err
		}
	}
}

func (p *pool) take(ctx context.Context, who, table int) (*seat, error) {
	s, evicted := p.reserve(who, table)
	if s != nil {
		s.table = table
		s.MoveTo(p.cores[table])
		return s, nil
	}
	if evicted != nil {
		evicted.Close(player.QuitGrace)
	}
	s = &seat{who: who, table: table, stderr: &markedLog{file: &p.logs[who].stderr}}
	config := p.config.botConfig(p.config.Players[who])
	config.Cores, config.Stderr = p.cores[table], s.stderr
	var err error
	if s.Bot, err = player.Launch(ctx, config); err != nil {
		p.vacate()
		return nil, err
	}
	return s, nil
}

// reserve finds an idle bot of the player, at the same table if it can, or else makes room for a new one.
func (p *pool) reserve(who, table int) (found, evicted *seat) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	i := slices.IndexFunc(p.idle, func(s *seat) bool { return s.who == who && s.table == table })
	if i < 0 {
		i = slices.IndexFunc(p.idle, func(s *seat) bool { return s.who == who })
	}
	switch {
	case i >= 0:
		found = p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
	case p.alive < 2*p.tables+p.spare || len(p.idle) == 0:
		p.alive++
	default:
		evicted, p.idle = p.idle[0], p.idle[1:]
	}
	return found, evicted
}

func (p *pool) put(s *seat) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, s)
}

// dismiss ends a bot at once, so that nothing it says late reaches another game. It returns whose doing the error was.
func (p *pool) dismiss(ctx context.Context, s *seat, err error) error {
	defer p.vacate()
	return s.Dismiss(ctx, err)
}

func (p *pool) vacate() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.alive--
}

// shrink makes do with less: first with no spare bots, and then with a table fewer.
func (p *pool) shrink() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.spare == 0 {
		p.tables = max(1, p.tables-1)
	}
	p.spare = 0
}

func (p *pool) hasTable(table int) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return table < p.tables
}

// clear ends the bots, which must all have been put back or dismissed.
func (p *pool) clear() {
	var closing sync.WaitGroup
	for _, s := range p.idle {
		closing.Go(func() { s.Close(player.QuitGrace) })
	}
	closing.Wait()
	p.idle, p.alive = nil, 0
}
