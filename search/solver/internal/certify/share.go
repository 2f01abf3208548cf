package certify

import (
	"cmp"
	"slices"
	"sync"
)

// share has the workers do some jobs, and all the jobs that those give rise to, until one fails. Each worker goes depth
// first, so that the table still holds what it has just proved. One that runs out takes the oldest job of another,
// which is likely to be a large one.
func share[Worker, Job any](workers []Worker, jobs []Job, do func(Worker, Job) ([]Job, error)) (failure error) {
	changed := sync.NewCond(new(sync.Mutex))
	stacks, unfinished := make([][]Job, len(workers)), len(jobs)
	stacks[0] = jobs
	work := func(own *[]Job, w Worker) {
		changed.L.Lock()
		defer changed.L.Unlock()
		for unfinished > 0 && failure == nil {
			if len(*own) == 0 && !steal(stacks, own) {
				changed.Wait()
				continue
			}
			job := (*own)[len(*own)-1]
			*own = slices.Delete(*own, len(*own)-1, len(*own))
			changed.L.Unlock()
			more, err := do(w, job)
			slices.Reverse(more)
			changed.L.Lock()
			*own = append(*own, more...)
			unfinished += len(more) - 1
			failure = cmp.Or(failure, err)
			changed.Broadcast()
		}
	}
	var helpers sync.WaitGroup
	for i, w := range workers[1:] {
		helpers.Go(func() { work(&stacks[i+1], w) })
	}
	work(&stacks[0], workers[0])
	helpers.Wait()
	return failure
}

func steal[Job any](stacks [][]Job, own *[]Job) bool {
	for i, stack := range stacks {
		if len(stack) > 0 {
			*own = append(*own, stack[0])
			stacks[i] = slices.Delete(stack, 0, 1)
			return true
		}
	}
	return false
}
