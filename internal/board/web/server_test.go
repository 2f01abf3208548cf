package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/foothold/internal/board/calls"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/search"
)

// patience is far more than any step needs, even on a loaded machine.
const patience = 3 * time.Minute

// site is a running server with statistics of its own, or the static site, which has no Server.
type site struct {
	*Server
	url string
}

func newSite(t testing.TB, home string, changes ...func(*Server)) site {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	// Counts of nodes give the same answers on any machine, and nothing but its page leaving can end the deepest look.
	server := NewServer(Config{
		Stats: stats.In(home), Hosts: []string{"Classroom.test"}, Log: io.Discard,
		efforts: []search.Limits{{Nodes: 1}, {Nodes: 100}, {Nodes: 100_000}, {Infinite: true}}, reviewNodes: 20_000,
	})
	server.slowClient = patience
	for _, change := range changes {
		change(server)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener) }()
	t.Cleanup(func() {
		cancel()
		if err := <-done; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return site{server, "http://" + listener.Addr().String()}
}

func (s site) request(ctx context.Context, name, body string) *http.Request {
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, s.url+"/api/"+name, strings.NewReader(body))
	r.RequestURI = ""
	r.Header.Set("Content-Type", "application/json")
	return r
}

func do(r *http.Request) (status int, body string, err error) {
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func TestGuards(t *testing.T) {
	s := newSite(t, t.TempDir())
	for _, test := range []struct {
		name, host, origin, kind, body string
		want                           int
	}{
		{name: "a script", want: 200},
		{name: "our page", origin: s.url, want: 200},
		{name: "a tunnel", host: "localhost:9", origin: "http://localhost:9", want: 200},
		{name: "IPv6", host: "[::1]:9", want: 200},
		{name: "an allowed name", host: "classroom.TEST:9", want: 200},
		{name: "a foreign name", host: "other.test", want: 403},
		{name: "a foreign name that agrees with its origin", host: "other.test", origin: "http://other.test", want: 403},
		{name: "a name that only begins well", host: "localhost.other.test", want: 403},
		{name: "a foreign address", host: "192.0.2.1", want: 403},
		{name: "a foreign origin", origin: "http://other.test", want: 403},
		{name: "another port's page", origin: "http://127.0.0.1:9", want: 403},
		{name: "a sandboxed page", origin: "null", want: 403},
		{name: "a form", kind: "text/plain", want: 415},
		{name: "the largest body", body: strings.Repeat(" ", calls.MostBytes-2), want: 200},
		{name: "a larger one", body: strings.Repeat(" ", calls.MostBytes-1), want: 413},
	} {
		r := s.request(t.Context(), "setup", test.body+"{}")
		r.Host = test.host
		for name, value := range map[string]string{"Origin": test.origin, "Content-Type": test.kind} {
			if value != "" {
				r.Header.Set(name, value)
			}
		}
		if status, body, err := do(r); status != test.want {
			t.Errorf("%s: got %d %s %v, want %d", test.name, status, body, err, test.want)
		}
	}
}

func TestThePageIsGuardedToo(t *testing.T) {
	s := newSite(t, t.TempDir())
	for host, want := range map[string]int{"localhost": 200, "other.test": 403} {
		w := httptest.NewRecorder()
		s.guard(s.routes).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil))
		if w.Code != want || !strings.Contains(w.Header().Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s: got %d with %v, want %d and a policy", host, w.Code, w.Header(), want)
		}
	}
}

const longAnalysis = `{"game":"towers","fen":"r6g/8/8/8/8/8/8/g6r r","effort":3}`

func TestSearchesAreCappedAndStopWithTheirPages(t *testing.T) {
	s := newSite(t, t.TempDir())
	ctx, leave := context.WithCancel(t.Context())
	var pages sync.WaitGroup
	var refused atomic.Int64
	const crowd = 150
	for range crowd {
		pages.Go(func() {
			if status, body, err := do(s.request(ctx, "analyse", longAnalysis)); status == 503 && strings.Contains(body, `"busy"`) {
				refused.Add(1)
			} else if err == nil {
				t.Errorf("an endless analysis ended: %d %s", status, body)
			}
		})
	}
	await(t, "some wait, and the rest are refused", func() bool { return refused.Load() > 0 && s.service.Searches() == crowd-int(refused.Load()) })
	// Only c1 walls Blue in.
	if _, body, _ := do(s.request(ctx, "hint", `{"fen":"4/4/3r/1r1b r"}`)); !strings.Contains(body, `"c1"`) {
		t.Errorf("while analysis was busy, the hint was %s, want c1", body)
	}
	leave()
	pages.Wait()
	await(t, "every search has stopped", func() bool { return s.service.Searches() == 0 })
}

func (s site) dial(t *testing.T) net.Conn {
	t.Helper()
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = connection.Close() })
	return connection
}

func TestOnlyAFewLongUploadsAreHeld(t *testing.T) {
	s := newSite(t, t.TempDir())
	var stalled []net.Conn
	for range mostLargeBodies {
		stalled = append(stalled, s.dial(t))
		fmt.Fprintf(stalled[len(stalled)-1], "POST /api/load HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%*s",
			calls.MostBytes, 2*smallBody, "")
	}
	await(t, "every place is taken", func() bool { return len(s.largeBodies) == mostLargeBodies })
	for padding, want := range map[int]int{0: http.StatusOK, 2 * smallBody: http.StatusServiceUnavailable} {
		if status, body, err := do(s.request(t.Context(), "setup", strings.Repeat(" ", padding)+"{}")); status != want {
			t.Errorf("%d bytes got %d %s %v, want %d", padding, status, body, err, want)
		}
	}
	for _, connection := range stalled {
		_ = connection.Close()
	}
	await(t, "every place is free", func() bool { return len(s.largeBodies) == 0 })
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	for _, request := range []string{
		"GET /script/text/ru.js HTTP/1.1\r\nHost: localhost\r\n\r\n",
		"POST /api/start HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 17\r\n\r\n" + `{"game":"towers"}`,
	} {
		connection := newSite(t, t.TempDir(), func(s *Server) { s.slowClient = 300 * time.Millisecond }).dial(t)
		err := connection.SetWriteDeadline(time.Now().Add(patience))
		for err == nil {
			_, err = io.WriteString(connection, request)
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%.20s: the server still holds the connection", request)
		}
	}
}
