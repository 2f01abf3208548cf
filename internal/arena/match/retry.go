package match

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/foothold/internal/player"
)

const (
	// maxSuspensions is how often one game is begun again for a suspended referee. After that it goes on, with the pauses off the clocks.
	maxSuspensions = 3
	// maxDoubts is how often one game is played again for a fault that may not be the bot's.
	maxDoubts = 2
	// maxTroubles is how often one game is tried again after the referee's own trouble, each time after a longer wait.
	maxTroubles = 4
	waitStep    = 300 * time.Millisecond
)

var errSuspended = errors.New("the referee was suspended")

// doubt is a fault that is not yet believed.
type doubt struct {
	who   int
	fault *player.Fault
}

func (d *doubt) Error() string { return d.fault.Error() }

// retrier decides what happens to a game that has ended through no sure fault of a player's.
type retrier struct {
	pool   *pool
	notice func(string)
	// machine is shared by the games that are running, and held whole by one that is being tried again.
	machine sync.RWMutex
	// believed holds each player's doubtful faults that have stood, which need no second trial.
	believed sync.Map
	told     sync.Map
}

type belief struct {
	who    int
	reason string
}

// attempt is the history of one game, or of one player's trial launch.
type attempt struct {
	retrier                       *retrier
	table                         int
	suspensions, doubts, troubles int
}

// judge sorts an error of a player's bot into a fault that counts against it, and an error that voids the game.
func (a *attempt) judge(who int, err error) (*player.Fault, error) {
	fault, ok := errors.AsType[*player.Fault](err)
	if !ok {
		return nil, err
	}
	if key := (belief{who, fault.Error()}); fault.Doubtful {
		if _, believed := a.retrier.believed.Load(key); !believed && a.doubts < maxDoubts {
			return nil, &doubt{who, fault}
		}
		a.retrier.believed.Store(key, true)
	}
	return fault, nil
}

// persist calls try until it succeeds, or fails in a way that waiting does not mend.
func (r *retrier) persist(ctx context.Context, table int, try func(*attempt) error) error {
	a := &attempt{retrier: r, table: table}
	tell := func(format string, args ...any) {
		text := fmt.Sprintf(format, args...)
		if _, told := r.told.LoadOrStore(text, true); !told {
			r.notice(text)
		}
	}
	for wait := time.Duration(0); ; {
		err := r.once(ctx, a, wait, try)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, errSuspended) {
			a.suspensions++
			tell("the referee was suspended, so the games that were running are played again")
		} else if d, ok := errors.AsType[*doubt](err); ok {
			a.doubts++
			tell("%s %s, which may not be its own doing, so it is tried again alone", r.pool.config.Players[d.who].Name, d.fault.Error())
		} else if trouble, ok := errors.AsType[*player.RefereeError](err); ok && a.troubles < maxTroubles {
			if trouble.Shortage && a.troubles == 0 {
				r.pool.shrink()
				tell("%v. Meanwhile games wait, and fewer bots run at once", err)
			}
			wait = time.Duration(a.troubles) * waitStep
			a.troubles++
		} else {
			return err
		}
	}
}

// once makes one try. After any trouble but a suspension, it has the machine to itself.
func (r *retrier) once(ctx context.Context, a *attempt, wait time.Duration, try func(*attempt) error) error {
	if a.doubts+a.troubles == 0 {
		r.machine.RLock()
		defer r.machine.RUnlock()
		return try(a)
	}
	r.machine.Lock()
	defer r.machine.Unlock()
	r.pool.clear()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return try(a)
	}
}
