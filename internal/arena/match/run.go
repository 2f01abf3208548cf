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

// errEnough ends a tournament whose result is settled.
var errEnough = errors.New("no more games are needed")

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
	var err error
	if !m.finished() {
		err = m.play(ctx)
	}
	if err != nil && m.tally.Games() == 0 {
		return nil, err
	}
	summary, unrated := m.tally.Summary(report.Options{Anchor: m.config.Anchor, SPRT: m.config.SPRT})
	return summary, cmp.Or(err, unrated)
}

func (m *Match) play(ctx context.Context) (err error) {
	done := func() {}
	defer func() {
		m.pool.clear()
		done()
	}()
	m.observer.Progress(m.tally.Games(), m.config.gamesInShard(), "starting the players")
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
	err = m.Play(ctx, m.config.tournament(), record{m})
	switch {
	case errors.Is(err, errEnough):
		return nil
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	err = fmt.Errorf("stopped after %d of %d games: %w", m.tally.Games(), m.config.gamesInShard(), err)
	if m.journal != nil {
		err = fmt.Errorf("%w; the same command with --resume plays the rest", err)
	}
	return err
}

// record is the [Store] of a match on its own: the tally, and the PGN file if there is one.
type record struct{ *Match }

// Fixtures gives every pairing its first pair before any its second, so that an unfinished run is fair.
func (m record) Fixtures(round int, pairings []Pairing) iter.Seq[Fixture] {
	pairs := m.config.Games / 2
	return func(yield func(Fixture) bool) {
		for i := range 2 * pairs * len(pairings) {
			number := 2*pairs*len(pairings)*round + i
			p := pairings[i/2%len(pairings)]
			f := Fixture{
				Number: number + 1, Pair: uint64(number / 2), Players: Pairing{p[i%2], p[1-i%2]},
				Opening: round*pairs + i/2/len(pairings), Seed: m.config.Seed,
			}
			if !yield(f) {
				return
			}
		}
	}
}

func (m record) Recall(f Fixture) Score { return m.results[f.Number] }

// Keep records a game before it counts it, so the record never lacks a game that the result has.
func (m record) Keep(o Outcome) error {
	g := o.Game
	m.label(g, o.Fixture)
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
	m.showProgress()
	if m.finished() {
		return errEnough
	}
	return nil
}

// keepForfeit saves the evidence, and points to it on a player's first forfeit.
func (m *Match) keepForfeit(o Outcome, loser position.Side) {
	player := o.Fixture.Players[loser]
	if m.pool.broken[player] != nil {
		return
	}
	log := m.logs[player]
	if log.forfeited++; log.forfeited == 1 {
		m.notify("%s forfeits game %d: it %s. See %s",
			o.Game.Players[loser], o.Fixture.Number, o.faults[loser].Error(), log.forfeits.path)
	}
	log.noteForfeit(o.Game, loser, o.faults[loser])
}

func (m *Match) count(g *pgn.Game) {
	m.results[g.Slot.Number] = ScoreOf(g)
	m.tally.Add(g)
	if c := &m.config; c.SPRT != nil {
		m.test = c.SPRT.Test(m.tally.Pairs(c.Players[0].Name, c.Players[1].Name))
	}
}

func (m *Match) finished() bool {
	decided := m.config.SPRT != nil && m.tally.Games() > 0 && m.test.Verdict != rating.Undecided
	return decided || m.tally.Games() == m.config.gamesInShard()
}

func (m *Match) showProgress() {
	status := ""
	if m.config.SPRT != nil && m.tally.Games() > 0 {
		status = fmt.Sprintf("LLR %.2f (%.2f, %.2f)", m.test.LLR, m.test.Lower, m.test.Upper)
	}
	m.observer.Progress(m.tally.Games(), m.config.gamesInShard(), status)
}
