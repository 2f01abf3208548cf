// Package web serves the board in the browser: an embedded page, and the calls
// by which it asks about the rules. The server keeps no games; each call brings its own.
package web

import (
	"context"
	"embed"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/search"
)

//go:embed page
var embedded embed.FS

const (
	// mostSearches caps each of the two pools, however many cores there are.
	mostSearches = 4
	// slowClient is how long a request may take to arrive.
	slowClient = 30 * time.Second
)

// Config is what a [Server] needs.
type Config struct {
	Stats stats.File
	// Hosts are the names that the server answers to, beside localhost and the address that was dialled.
	Hosts []string
	// Log is told of failed saves and broken connections.
	Log io.Writer
}

// Server is the page and its calls.
type Server struct {
	config Config
	log    *log.Logger
	routes *http.ServeMux
	// Moves and hints have engines of their own, so that no game waits for somebody's analysis.
	players, analysts *pool
	efforts           [len(usualEfforts)]search.Limits
	reviewNodes       int64

	saving sync.Mutex
	// saved holds the keys of the latest games saved, since a reloaded page asks again.
	saved []string
}

// NewServer allocates nothing large until the first search.
func NewServer(config Config) *Server {
	cores := runtime.GOMAXPROCS(0)
	s := &Server{
		config: config, log: log.New(config.Log, "foothold: ", 0), routes: http.NewServeMux(),
		players: newPool(min(cores, mostSearches)), analysts: newPool(min(max(cores/2, 2), mostSearches)),
		efforts: usualEfforts, reviewNodes: review.UsualNodes,
	}
	page, _ := fs.Sub(embedded, "page") // fails only for a malformed name
	s.routes.Handle("GET /", http.FileServerFS(page))
	for name, handler := range map[string]http.Handler{
		"setup": call(setup), "start": call(start), "show": call(show), "move": call(move), "undo": call(undo),
		"load": call(load), "pgn": call(export), "reply": call(s.reply), "hint": call(s.hint),
		"analyse": call(s.analyse), "judge": call(s.judge), "save": call(s.save), "stats": call(s.stats),
	} {
		s.routes.Handle("POST /api/"+name, handler)
	}
	return s
}

// Serve answers until ctx ends, which also ends every search. It closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.guard(s.routes), ErrorLog: s.log, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: slowClient, MaxHeaderBytes: mostHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Shutdown would also wait for the spare connections that browsers open and never use.
	err := server.Close()
	s.saving.Lock() // lets a save under way finish
	defer s.saving.Unlock()
	s.players.close()
	s.analysts.close()
	return err
}
