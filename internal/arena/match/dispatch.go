package match

import (
	"cmp"
	"context"
	"iter"
	"sync"
)

// dispatch does jobs at all the tables, until they run out or one fails.
// Only try runs at several tables at once: the jobs are listed, and the results kept, one at a time.
func dispatch[Job, Result any](ctx context.Context, m *Match, jobs iter.Seq[Job],
	try func(context.Context, *attempt, Job) (Result, error), keep func(Result) error,
) error {
	next, release := iter.Pull(jobs)
	defer release()
	running, stop := context.WithCancel(ctx)
	defer stop()
	var (
		mutex   sync.Mutex
		failure error
		tables  sync.WaitGroup
	)
	for table := range m.config.Concurrency {
		tables.Go(func() {
			mutex.Lock()
			defer mutex.Unlock()
			for running.Err() == nil && m.pool.hasTable(table) {
				job, more := next()
				if !more {
					return
				}
				mutex.Unlock()
				var result Result
				err := m.retrier.persist(running, table, func(a *attempt) (err error) {
					result, err = try(running, a, job)
					return err
				})
				mutex.Lock()
				if running.Err() != nil {
					return
				}
				if err == nil {
					err = keep(result)
				}
				if err != nil {
					failure = err
					stop()
				}
			}
		})
	}
	tables.Wait()
	return cmp.Or(failure, ctx.Err())
}
