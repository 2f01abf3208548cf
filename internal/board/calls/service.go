// Package calls answers the page's questions about the rules, the engine and the statistics.
// Each call takes one JSON value and gives another, and brings its own game. The package knows
// no transport: web serves it over HTTP, and wasm runs it inside the browser.
package calls

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"slices"
	"sync"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/search"
)

// MostBytes is the size of the largest request.
const MostBytes = 1 << 20

// Config is what a [Service] needs.
type Config struct {
	// Stats holds the games, and Puzzles the attempts at puzzles.
	Stats, Puzzles stats.Store
	// Bots is nil if the command line named none.
	Bots play.Bots
	// Log, if not nil, gets the record of a game that could not be saved.
	Log *log.Logger
	// Players is how many moves and hints are searched at once, and Analysts how many of all other searches. 0 is 1.
	Players, Analysts int
	// Efforts and ReviewNodes, if set, replace the usual amounts of work.
	Efforts     []search.Limits
	ReviewNodes int64
}

// Service answers any number of calls at once.
type Service struct {
	config   Config
	handlers map[string]handler
	// Moves and hints have engines of their own, so that no game waits for somebody's analysis.
	players, analysts *pool
	saving            sync.Mutex
}

// New allocates nothing large until the first search.
func New(config Config) *Service {
	config.ReviewNodes = cmp.Or(config.ReviewNodes, review.UsualNodes)
	if config.Efforts == nil {
		config.Efforts = usualEfforts
	}
	s := &Service{config: config, players: newPool(max(1, config.Players)), analysts: newPool(max(1, config.Analysts))}
	s.handlers = map[string]handler{
		"setup": call(s.setup), "start": call(start), "show": call(show), "move": call(move), "undo": call(undo),
		"load": call(load), "pgn": call(export), "reply": call(s.reply), "hint": call(s.hint),
		"analyse": call(s.analyse), "review": call(s.review), "retry": call(s.retry), "explain": call(s.explain),
		"save": call(s.save), "stats": call(s.stats), "history": call(s.history), "archive": call(s.archive),
	}
	maps.Copy(s.handlers, s.labCalls())
	maps.Copy(s.handlers, s.puzzleCalls())
	return s
}

// Names lists the calls.
func (s *Service) Names() []string { return slices.Sorted(maps.Keys(s.handlers)) }

// Call gives the answer to a request, ready for [json.Marshal], or says why there is none. Its search stops when ctx ends.
func (s *Service) Call(ctx context.Context, name string, request []byte) (any, *Refusal) {
	answer, ok := s.handlers[name]
	switch {
	case !ok:
		return nil, refusal(BadRequest, fmt.Errorf("there is no call named %.40q", name))
	case len(request) > MostBytes:
		return nil, ErrTooLarge
	}
	result, err := answer(ctx, request)
	if err != nil {
		return nil, refusalOf(err)
	}
	return result, nil
}

// Searches counts the searches that are running or waiting.
func (s *Service) Searches() int { return int(s.players.wanted.Load() + s.analysts.wanted.Load()) }

// Close waits for the save and the searches that are under way, and frees the engines.
func (s *Service) Close() {
	s.saving.Lock()
	defer s.saving.Unlock()
	s.players.close()
	s.analysts.close()
}

type handler func(ctx context.Context, request []byte) (any, error)

// call makes a handler of a function from one JSON value to another.
func call[Request, Answer any](answer func(context.Context, Request) (Answer, error)) handler {
	return func(ctx context.Context, text []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(text, &request); err != nil {
			return nil, fmt.Errorf("cannot read the request: %w", err)
		}
		return answer(ctx, request)
	}
}
