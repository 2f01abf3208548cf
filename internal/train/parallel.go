package train

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/search/solver"
)

// inOrder does jobs 0 to count-1 on several threads, each with a solver of its
// own, and hands the results to take in order. newWorker is called once a thread.
func inOrder[T any](
	ctx context.Context, count, threads int,
	newWorker func(*solver.Solver) func(context.Context, int) T, take func(T) error,
) error {
	const queuedPerThread = 256
	idle := make(chan func(context.Context, int) T, threads)
	for range threads {
		s, err := solver.New(solverHash, 1)
		if err != nil {
			return err
		}
		defer s.Close()
		idle <- newWorker(s)
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(queuedPerThread * threads)
	turn := make(chan bool, 1)
	turn <- true
	for number := 0; number < count && running.Err() == nil; number++ {
		work, mine, next := <-idle, turn, make(chan bool, 1)
		turn = next
		group.Go(func() (err error) {
			result := work(running, number)
			idle <- work
			// A job that was cut short is not taken, and nor is any after it.
			taking := <-mine && running.Err() == nil
			if taking {
				err = take(result)
			}
			next <- taking && err == nil
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
