package protocol

import (
	"context"
	"errors"
)

// job is a search, a proof or a count, running beside the event loop.
type job struct {
	ctx    context.Context
	cancel context.CancelFunc
	hold   hold
	// closing receives the job's last lines.
	closing chan string
}

// hold is what keeps a job from ending by itself.
type hold struct {
	infinite  bool
	ponderHit <-chan struct{}
}

// startJob runs work, whose result is the request's closing reply.
func (s *session) startJob(r request, hold hold, work func(context.Context) string) {
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(r.ctx)
	j := &job{ctx, cancel, hold, make(chan string, 1)}
	s.running = j
	go func() {
		closing := work(ctx)
		switch {
		case hold.infinite:
			<-ctx.Done()
		case hold.ponderHit != nil:
			select {
			case <-hold.ponderHit:
			case <-ctx.Done():
			}
		}
		if errors.Is(context.Cause(ctx), errQuit) {
			closing = "info string quit cut this work short: to let it finish, end the input instead\n" + closing
		}
		j.closing <- closing
	}()
}

// finishJob writes the closing reply from the event loop, so that a client
// which has read it always finds the engine idle.
func (s *session) finishJob(closing string) {
	s.running.cancel()
	s.running = nil
	s.out.Printf("%s", closing)
}

// finished delivers the closing reply. With no job it blocks for ever.
func (j *job) finished() <-chan string {
	if j == nil {
		return nil
	}
	return j.closing
}

func (j *job) stopped() bool { return j.ctx.Err() != nil }

// held reports whether there is a job that will not end until it is told to.
func (j *job) held() bool {
	if j == nil || j.stopped() {
		return false
	}
	select {
	case <-j.hold.ponderHit:
		return j.hold.infinite
	default:
		return j.hold.infinite || j.hold.ponderHit != nil
	}
}
