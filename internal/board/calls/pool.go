package calls

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"example.com/foothold/search"
)

const (
	// mostWaiting is how many searches may wait for one pool.
	mostWaiting = 128
	// engineHash is in MiB.
	engineHash = 32
)

var errBusy = refusal(Busy, errors.New("too many searches are waiting: try again shortly"))

// pool caps the searches that run at once, by lending out a few engines in order of asking.
type pool struct {
	idle chan *search.Engine
	// wanted counts the searches that are running or waiting.
	wanted atomic.Int64
}

func newPool(size int) *pool {
	p := &pool{idle: make(chan *search.Engine, size)}
	options := search.DefaultOptions()
	options.Hash = engineHash
	for range size {
		engine, err := search.New(options)
		if err != nil {
			panic(err) // The options are constants.
		}
		p.idle <- engine
	}
	return p
}

// with waits for an engine, and lends it to work.
func with[T any](ctx context.Context, p *pool, work func(*search.Engine) (T, error)) (none T, err error) {
	defer p.wanted.Add(-1)
	if p.wanted.Add(1) > int64(cap(p.idle)+mostWaiting) {
		return none, errBusy
	}
	select {
	case engine := <-p.idle:
		defer func() { p.idle <- engine }()
		return work(engine)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// share cuts a search's time when others are waiting, so that the whole queue takes about that long.
func (p *pool) share(whole time.Duration) time.Duration {
	size := int64(cap(p.idle))
	return whole * time.Duration(size) / time.Duration(max(size, p.wanted.Load()))
}

// close waits for every engine to come back, and frees it.
func (p *pool) close() {
	for range cap(p.idle) {
		(<-p.idle).Close()
	}
}
