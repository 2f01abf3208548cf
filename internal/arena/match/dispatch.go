package match

import (
	"context"
	"iter"
	"sync"
)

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
