package player

import (
	"sync"
	"time"
)

const (
	// beatInterval is for when milliseconds count, and slowBeat for a match with no clocks.
	beatInterval = 10 * time.Millisecond
	slowBeat     = 100 * time.Millisecond
	// suspension is the least lateness that is taken for a stop of the whole process, and not for a busy machine.
	suspension = 100 * time.Millisecond
)

// heartbeat measures how long this process is kept from running, by how late a timer fires. It beats while any bot is open.
var heartbeat pulse

type pulse struct {
	mutex          sync.Mutex
	users          int
	beating, quick bool
	timer          *time.Timer
	due            time.Time
	total          stalls
}

// stalls is a running total of the lateness of beats: of all, and of those that were suspensions.
type stalls struct{ all, suspended time.Duration }

func (s stalls) plus(lateness time.Duration) stalls {
	if lateness > beatInterval {
		s.all += lateness
	}
	if lateness > suspension {
		s.suspended += lateness
	}
	return s
}

func (p *pulse) join() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.users++; !p.beating {
		p.schedule()
	}
}

func (p *pulse) leave() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.users--
}

func (p *pulse) schedule() {
	if p.beating = p.users > 0; !p.beating {
		p.quick = false
		return
	}
	interval := slowBeat
	if p.quick {
		interval = beatInterval
	}
	p.due, p.timer = time.Now().Add(interval), time.AfterFunc(interval, p.beat)
}

// quicken lasts for as long as any bot is open.
func (p *pulse) quicken() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.quick {
		if p.quick = true; p.timer.Stop() {
			p.schedule()
		}
	}
}

func (p *pulse) beat() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.total = p.total.plus(time.Since(p.due))
	p.schedule()
}

// read counts a stall that the next beat has yet to find.
func (p *pulse) read(now time.Time) stalls {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.total.plus(now.Sub(p.due))
}
