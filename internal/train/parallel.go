package train

import (
	"context"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/search/solver"
)

// inOrder does jobs 0 to count-1 on several threads, each with a solver of its
// own, and hands the results to take in order. newWorker is called once a thread.
func inOrder[T any](ctx context.Context, count, threads int, newWorker func(*solver.Solver) func(context.Context, int) T, take func(T) error) error {
	const queuedPerThread = 256
	type job struct {
		number int
		result chan T
	}
	group, ctx := errgroup.WithContext(ctx)
	jobs, queue := make(chan job, queuedPerThread*threads), make(chan job, queuedPerThread*threads)
	group.Go(func() error {
		defer close(jobs)
		defer close(queue)
		for number := range count {
			next := job{number, make(chan T, 1)}
			for _, line := range []chan job{queue, jobs} {
				select {
				case line <- next:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		}
		return nil
	})
	for range threads {
		group.Go(func() error {
			s, err := solver.New(solverHash, 1)
			if err != nil {
				return err
			}
			defer s.Close()
			work := newWorker(s)
			for next := range jobs {
				result := work(ctx, next.number)
				if ctx.Err() != nil {
					return ctx.Err() // The job may have been cut short.
				}
				next.result <- result
			}
			return nil
		})
	}
	group.Go(func() error {
		for next := range queue {
			select {
			case result := <-next.result:
				if err := take(result); err != nil {
					return err
				}
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return group.Wait()
}
