package player

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"example.com/foothold/internal/player/process"
)

const (
	// brief is a time too short to be worth asking where it went.
	brief = 2 * time.Millisecond
	// lateBaseline is when the scheduler's counts are first read for a request that has no time limit.
	lateBaseline = 50 * time.Millisecond
)

// timing is how long a request took.
type timing struct{ charged, excused, suspended time.Duration }

// stopwatch times a request, and ends its context when the time is up. It charges a bot
// for the time on the wall, less the time in which the bot or this process was kept from running.
// All requests share one timer and one context, since making them for each slows a fast match.
type stopwatch struct {
	// process is nil for a built-in strategy.
	process *process.Process
	cores   int

	mutex sync.Mutex
	timer *time.Timer
	// due is when the timer fires. It is left running between requests, since setting it can wake a thread.
	due         time.Time
	parent, ctx context.Context
	cancel      context.CancelFunc
	request
}

type request struct {
	running, late bool
	began         time.Time
	allowed       time.Duration
	stalls        stalls
	// baseline is when own and bots were read. It is zero until then.
	baseline  time.Time
	own, bots process.Usage
	// excused only grows, since a thread's waits are forgotten when it exits.
	excused time.Duration
	// computed is the bot's processor time at the last look, and overdue what it was when the time first seemed up.
	computed time.Duration
	overdue  *time.Duration
}

func (w *stopwatch) open(child *process.Process, cores int) {
	w.process, w.cores = child, cmp.Or(cores, runtime.NumCPU())
	w.timer, w.cancel = time.AfterFunc(longestTime, w.check), func() {}
	heartbeat.join()
}

func (w *stopwatch) close() {
	w.timer.Stop()
	w.cancel()
	heartbeat.leave()
}

func (w *stopwatch) start(ctx context.Context, allowed time.Duration, exact bool) context.Context {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.parent != ctx || w.late {
		w.cancel()
		w.parent = ctx
		w.ctx, w.cancel = context.WithCancel(ctx)
	}
	w.request = request{running: true, allowed: allowed}
	if exact = exact || allowed < 10*lateBaseline; exact {
		heartbeat.quicken()
		w.takeBaseline()
	}
	w.began = time.Now()
	w.stalls = heartbeat.read(w.began)
	if exact {
		w.checkIn(allowed)
	} else if wait := w.due.Sub(w.began); wait <= 0 || wait > lateBaseline {
		w.checkIn(lateBaseline)
	}
	return w.ctx
}

func (w *stopwatch) checkIn(wait time.Duration) {
	w.due = time.Now().Add(wait)
	w.timer.Reset(wait)
}

func (w *stopwatch) takeBaseline() {
	if w.own = process.OwnUsage(); w.process != nil {
		w.bots = w.process.Usage()
	}
	w.baseline = time.Now()
}

func (w *stopwatch) stop(now time.Time) (took timing, late bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.running = false
	took = w.read(now)
	return took, w.late || took.charged > w.allowed
}

// check runs when the time may be up.
func (w *stopwatch) check() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.running {
		return
	}
	if w.baseline.IsZero() {
		if age := time.Since(w.began); age < lateBaseline {
			w.checkIn(lateBaseline - age)
			return
		}
		w.takeBaseline()
	}
	if left := w.allowed - w.read(time.Now()).charged; left > 0 {
		w.overdue = nil
		w.checkIn(max(left, time.Millisecond))
	} else if w.mayBeQueued() {
		w.checkIn(brief)
	} else {
		w.late = true
		w.cancel()
	}
}

// mayBeQueued asks for another look, in case the bot or the reader of its reply is still
// waiting for a core. The system counts such a wait only once it is over.
func (w *stopwatch) mayBeQueued() bool {
	if w.overdue == nil {
		w.overdue = new(w.computed)
		return true
	}
	return w.process != nil && w.computed == *w.overdue && w.process.Runnable()
}

func (w *stopwatch) read(now time.Time) timing {
	wall := now.Sub(w.began)
	if wall < brief && wall <= w.allowed {
		return timing{charged: wall}
	}
	stalls := heartbeat.read(now)
	suspended := max(0, stalls.suspended-w.stalls.suspended)
	w.excused = max(w.excused, stalls.all-w.stalls.all)
	if !w.baseline.IsZero() {
		_, ownWait := process.OwnUsage().Queued(w.own)
		w.excused = max(w.excused, ownWait, w.starved(now))
	}
	// However slow the machine, a bot pays for the processor time that it has had.
	least := min(wall, w.computed/time.Duration(w.cores)) - suspended
	charged := max(0, least, wall-w.excused)
	return timing{charged, wall - charged, suspended}
}

// starved is how long other programs have kept the bot from a core. Its threads' waits for each other do not count.
func (w *stopwatch) starved(now time.Time) time.Duration {
	if w.process == nil {
		return 0
	}
	usage := w.process.Usage()
	queued, _ := usage.Queued(w.bots)
	w.computed = max(w.computed, usage.Computed(w.bots))
	return min(queued, now.Sub(w.baseline)-w.computed)
}
