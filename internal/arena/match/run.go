package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
)

const eventName = "Foothold match"

// score is how a scheduled game stands.
type score struct {
	played     bool
	halfPoints [2]uint8
}

// HalfPoints is what each side has won by a game: 2 for a win, 1 for a draw, and none if both forfeited.
func HalfPoints(g *pgn.Game) (halves [2]int) {
	if winner, ok := g.Winner(); ok {
		halves[winner] = 2
	} else if g.Result == position.Draw {
		halves = [2]int{1, 1}
	}
	return halves
}

// Run plays the games that are still to play. If any have been played, there
// is a summary of them even when there is an error, as after an interruption.
func (m *Match) Run(ctx context.Context) (*report.Summary, error) {
	if m.config.PGN != "" {
		release, err := safefile.TryLock(m.config.PGN)
		if err != nil {
			return nil, fmt.Errorf("another match is writing %s", m.config.PGN)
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
	done := func() {}
	defer func() {
		m.pool.clear()
		done()
	}()
	m.observer.Progress(m.played, m.config.gamesInShard(), "starting the players")
	if err := m.tryPlayers(ctx); err != nil {
		return err
	}
	if m.config.PGN != "" {
		if err := m.openJournal(); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, m.journal.Close()) }()
		done = m.watchFiles()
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
			yield(round{0, Pairings(len(c.Players), c.Hosts), c.Games / 2})
			return
		}
		table := NewSwiss(len(c.Players), c.Seed)
		for index := range c.Rounds {
			r := round{index, table.NextRound(), c.Games / 2}
			if !yield(r) {
				return
			}
			for f := range r.fixtures(c.Seed) {
				halves := m.results[f.Number].halfPoints
				table.Score(f.Players, [2]int{int(halves[0]), int(halves[1])})
			}
		}
	}
}

func (m *Match) playRound(ctx context.Context, r round) error {
	return m.dispatch(ctx, func(yield func(task) bool) {
		for f := range r.fixtures(m.config.Seed) {
			if m.config.inShard(f.Number) && !m.results[f.Number].played && !yield(m.game(f, m.keep)) {
				return
			}
		}
	})
}

// keep records a game before it counts it, so the record never lacks a game that the result has.
func (m *Match) keep(o outcome) error {
	g := o.game
	m.label(g, o.fixture)
	if m.journal != nil {
		if err := m.journal.Append(g); err != nil {
			return err
		}
	}
	for side, fault := range o.faults {
		if fault != nil {
			m.keepForfeit(o, position.Side(side))
		}
	}
	m.count(g)
	if m.showProgress(); m.finished() {
		return errEnough
	}
	return nil
}

// keepForfeit saves the evidence, and points to it on a player's first forfeit.
func (m *Match) keepForfeit(o outcome, loser position.Side) {
	player := o.fixture.Players[loser]
	if m.pool.broken[player] != nil {
		return
	}
	log := m.logs.players[player]
	if log.forfeited++; log.forfeited == 1 {
		m.notify("%s forfeits game %d: it %s. See %s", o.game.Players[loser], o.fixture.Number, o.faults[loser].Reason, log.forfeits.path)
	}
	log.noteForfeit(o.game, loser, o.faults[loser])
}

func (m *Match) count(g *pgn.Game) {
	halves := HalfPoints(g)
	m.results[g.Slot.Number] = score{true, [2]uint8{uint8(halves[0]), uint8(halves[1])}}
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
