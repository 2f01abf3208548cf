// Package web serves the board in the browser: the embedded page, and its calls over HTTP.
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
	"time"

	"example.com/foothold/internal/board/calls"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/search"
)

//go:embed page
var embedded embed.FS

// Page is the page's files.
func Page() fs.FS {
	page, _ := fs.Sub(embedded, "page") // fails only for a malformed name
	return page
}

const (
	// mostSearches caps each of the two pools, however many cores there are.
	mostSearches = 4
	// slowClient is how long a request may take to arrive, and an answer to be read.
	slowClient = 30 * time.Second
)

// Config is what a [Server] needs.
type Config struct {
	Stats stats.File
	// Bots is nil if the command line named none.
	Bots play.Bots
	// Hosts are the names that the server answers to, beside localhost and the address that was dialled.
	Hosts []string
	// Shared admits whoever can connect. Otherwise only the user who runs the server is answered.
	Shared bool
	// Log is told of failed saves and broken connections.
	Log io.Writer

	// Tests set these, to do the same work on any machine.
	efforts     []search.Limits
	reviewNodes int64
}

// Server is the page and its calls.
type Server struct {
	config      Config
	log         *log.Logger
	routes      *http.ServeMux
	service     *calls.Service
	slowClient  time.Duration
	largeBodies chan struct{}
}

// NewServer allocates nothing large until the first search.
func NewServer(config Config) *Server {
	cores := runtime.GOMAXPROCS(0)
	s := &Server{
		config: config, log: log.New(config.Log, "foothold: ", 0), routes: http.NewServeMux(),
		slowClient: slowClient, largeBodies: make(chan struct{}, mostLargeBodies),
	}
	s.service = calls.New(calls.Config{
		Stats: config.Stats, Puzzles: config.Stats.Puzzles(), Bots: config.Bots, Log: s.log,
		Efforts: config.efforts, ReviewNodes: config.reviewNodes,
		Players: min(cores, mostSearches), Analysts: min(max(cores/2, 2), mostSearches),
	})
	s.routes.Handle("GET /", http.FileServerFS(Page()))
	for _, name := range s.service.Names() {
		s.routes.Handle("POST /api/"+name, s.call(name))
	}
	return s
}

// Serve answers until ctx ends, which also ends every search. It closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: admit(s.guard(s.routes)), ErrorLog: s.log,
		BaseContext: func(net.Listener) context.Context { return ctx }, ConnContext: s.withAdmission,
		ReadTimeout: s.slowClient, WriteTimeout: s.slowClient, MaxHeaderBytes: mostHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer s.service.Close()
	// Shutdown would also wait for the spare connections that browsers open and never use.
	return server.Close()
}
