package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"sync"
	"time"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

const eventName = "Foothold match"

// score is how a scheduled game stands. A played one is redLost plus Red's half points.
type score uint8

const (
	unplayed score = iota
	redLost
	drawn
	redWon
)

// Run plays the games that are still to play. If any have been played, there
// is a summary of them even when there is an error, as after an interruption.
func (m *Match) Run(ctx context.Context) (*report.Summary, error) {
	if m.config.PGN != "" {
		release, err := claimPGN(m.config.PGN)
		if err != nil {
			return nil, err
		}
		defer release()
		if err := m.recall(); err != nil {
			return nil, err
		}
	}
	if !m.finished() {
		if err := m.play(ctx); err != nil && m.played == 0 {
			return nil, err
		} else if err != nil {
			summary, _ := m.summary() // The first error is the one to tell.
			return summary, err
		}
	}
	return m.summary()
}

func (m *Match) play(ctx context.Context) (err error) {
	defer m.pool.close()
	m.observer.Progress(m.played, m.config.gamesInShard(), "starting the players")
	if err := m.tryPlayers(ctx); err != nil {
		return err
	}
	if m.config.PGN != "" {
		if m.journal, err = m.config.openJournal(); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, m.journal.Close()) }()
	}
	m.showProgress()
	for round := range m.rounds() {
		if err = m.playRound(ctx, round); err != nil || ctx.Err() != nil {
			break
		}
	}
	if err == nil && m.finished() {
		return nil
	}
	err = fmt.Errorf("stopped after %d of %d games: %w", m.played, m.config.gamesInShard(), cmp.Or(err, errors.New("interrupted")))
	if m.journal != nil {
		err = fmt.Errorf("%w; the same command with --resume plays the rest", err)
	}
	return err
}

// rounds expects each round to be played out before it is asked for the next.
func (m *Match) rounds() iter.Seq[round] {
	c := &m.config
	return func(yield func(round) bool) {
		if c.Format != Swiss {
			yield(round{0, fixedPairings(len(c.Players), c.Hosts), c.Games / 2})
			return
		}
		table := newSwiss(len(c.Players), c.Seed)
		for index := range c.Rounds {
			r := round{index, table.nextRound(), c.Games / 2}
			if !yield(r) {
				return
			}
			for f := range r.fixtures() {
				table.score(f.players, int(m.results[f.number]-redLost))
			}
		}
	}
}

// playRound plays games on Concurrency goroutines, and keeps their outcomes on this one.
func (m *Match) playRound(ctx context.Context, r round) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	fixtures, outcomes := make(chan fixture), make(chan outcome)
	var workers sync.WaitGroup
	workers.Go(func() {
		defer close(fixtures)
		for f := range r.fixtures() {
			if m.config.inShard(f.number) && m.results[f.number] == unplayed && ctx.Err() == nil {
				fixtures <- f
			}
		}
	})
	for range m.config.Concurrency {
		workers.Go(func() {
			for f := range fixtures {
				if o := playGame(ctx, m.pool, f, m.openings[f.opening%len(m.openings)]); ctx.Err() == nil {
					outcomes <- o
				}
			}
		})
	}
	go func() {
		workers.Wait()
		close(outcomes)
	}()
	for o := range outcomes {
		if err == nil && !m.finished() {
			err = m.keep(o)
		}
		if err != nil || m.finished() {
			cancel()
		}
	}
	return err
}

// keep records a game before it counts it, so the record never lacks a game that the result has.
func (m *Match) keep(o outcome) error {
	c, g := &m.config, o.game
	g.Slot = pgn.Slot{Run: m.run, Pair: o.fixture.pair(), Number: o.fixture.number, Shard: c.Shard, Shards: c.Shards}
	if c.SPRT == nil {
		g.Slot.Total = c.totalGames()
	}
	g.SetTag("Event", eventName)
	g.SetTag("Date", time.Now().Format("2006.01.02"))
	g.SetTag("Round", strconv.Itoa(1+o.fixture.opening*2/c.Games))
	g.SetTag("OpeningPlies", strconv.Itoa(len(m.openings[o.fixture.opening%len(m.openings)].Moves)))
	for side, tag := range [2]string{"WhiteLimit", "BlackLimit"} {
		if limit := c.limitOf(c.Players[o.fixture.players[side]]).String(); limit != "" {
			g.SetTag(tag, limit)
		}
	}
	if m.journal != nil {
		if err := m.journal.Append(g); err != nil {
			return err
		}
	}
	if loser, ok := g.Forfeited(); ok {
		m.keepForfeit(o, loser)
	}
	m.count(g)
	m.showProgress()
	return nil
}

// keepForfeit saves the evidence, and points to it on a player's first forfeit.
func (m *Match) keepForfeit(o outcome, loser position.Side) {
	player := o.fixture.players[loser]
	if m.pool.broken[player] != nil {
		return
	}
	log := m.logs.players[player]
	if log.forfeited++; log.forfeited == 1 {
		m.notify("%s forfeits game %d: it %s. See %s", o.game.Players[loser], o.fixture.number, o.game.Reason, log.forfeits.path)
	}
	log.noteForfeit(o.game, loser, o.lastWords)
}

func (m *Match) count(g *pgn.Game) {
	m.results[g.Slot.Number] = drawn
	if winner, ok := g.Winner(); ok {
		m.results[g.Slot.Number] = [2]score{redWon, redLost}[winner]
	}
	m.played++
	m.tally.Add(g)
	if c := &m.config; c.SPRT != nil {
		m.test = c.SPRT.Test(m.tally.Pairs(c.Players[0].Name, c.Players[1].Name))
	}
}

func (m *Match) finished() bool {
	return m.played == m.config.gamesInShard() || m.config.SPRT != nil && m.played > 0 && m.test.Verdict != rating.Undecided
}

func (m *Match) showProgress() {
	status := ""
	if m.config.SPRT != nil && m.played > 0 {
		status = fmt.Sprintf("LLR %.2f (%.2f, %.2f)", m.test.LLR, m.test.Lower, m.test.Upper)
	}
	m.observer.Progress(m.played, m.config.gamesInShard(), status)
}

func (m *Match) summary() (*report.Summary, error) {
	if err := m.logs.err(); err != nil {
		m.notify("some logs were not saved: %v", err)
	}
	return m.tally.Summary(report.Options{Anchor: m.config.Anchor, SPRT: m.config.SPRT})
}
