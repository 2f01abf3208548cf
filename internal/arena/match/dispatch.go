package match

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"

	"example.com/foothold/internal/format/pgn"
)

// errEnough ends a dispatch early, and is no failure.
var errEnough = errors.New("no more is needed")

// task is work for one table. It returns what is then to be done on the goroutine of the dispatch.
type task func(context.Context, *attempt) (keep func() error, err error)

// dispatch runs tasks at all the tables, until they run out or one fails.
func (m *Match) dispatch(ctx context.Context, tasks iter.Seq[task]) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Some slack in the channels spares a fast match a switch of threads for each game.
	waiting, done := make(chan task, m.config.Concurrency), make(chan func() error, m.config.Concurrency)
	var workers sync.WaitGroup
	workers.Go(func() {
		defer close(waiting)
		for t := range tasks {
			select {
			case waiting <- t:
			case <-ctx.Done():
				return
			}
		}
	})
	for table := range m.config.Concurrency {
		workers.Go(func() { m.work(ctx, table, waiting, done) })
	}
	go func() {
		workers.Wait()
		close(done)
	}()
	for keep := range done {
		if err == nil {
			err = keep()
		}
		if err != nil {
			cancel()
		}
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func (m *Match) work(ctx context.Context, table int, waiting <-chan task, done chan<- func() error) {
	notify := func(text string) {
		done <- func() error {
			m.observer.Notice(text)
			return nil
		}
	}
	for m.pool.hasTable(table) {
		t, more := <-waiting
		if !more || ctx.Err() != nil {
			return
		}
		var keep func() error
		err := m.retrier.persist(ctx, table, notify, func(a *attempt) (err error) {
			keep, err = t(ctx, a)
			return err
		})
		switch {
		case ctx.Err() != nil:
		case err != nil:
			done <- func() error { return err }
		default:
			done <- keep
		}
	}
}

// game is the task of playing a fixture.
func (m *Match) game(f Fixture, keep func(outcome) error) task {
	return func(ctx context.Context, a *attempt) (func() error, error) {
		o, err := playGame(ctx, m.pool, a, f, m.openings[f.Opening%len(m.openings)])
		return func() error { return keep(o) }, err
	}
}

// Play plays a list of games in place of the schedule, and keeps no record. Keep is called on the caller's goroutine, with the
// fixture's index and the last words of any player that forfeited. An error is keep's, the context's, or the referee's own trouble.
func (m *Match) Play(ctx context.Context, fixtures []Fixture, keep func(i int, g *pgn.Game, lastWords string) error) error {
	defer m.pool.clear()
	err := m.dispatch(ctx, func(yield func(task) bool) {
		for i, f := range fixtures {
			if !yield(m.game(f, func(o outcome) error { return keep(i, o.game, o.lastWords()) })) {
				return
			}
		}
	})
	return cmp.Or(err, ctx.Err())
}

// lastWords is empty if both sides forfeited, so that one student is never shown another's.
func (o outcome) lastWords() string {
	if loser, ok := o.game.Forfeited(); ok {
		return o.faults[loser].LastWords
	}
	return ""
}
