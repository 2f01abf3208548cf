package web

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/foothold/internal/board/stats"
	"example.com/foothold/search"
)

// patience is far more than any step needs, even on a loaded machine.
const patience = 3 * time.Minute

// site is a running server with statistics of its own.
type site struct {
	*Server
	url string
}

func newSite(t testing.TB, home string) site {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := NewServer(Config{Stats: stats.In(home), Hosts: []string{"Classroom.test"}, Log: io.Discard})
	// Counts of nodes give the same answers on any machine, and nothing but its page leaving can end the deepest look.
	server.efforts, server.reviewNodes = [...]search.Limits{{Nodes: 1}, {Nodes: 100}, {Nodes: 100_000}, {Infinite: true}}, 20_000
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

// ask makes a call that must succeed.
func ask[Answer any](t *testing.T, s site, name string, request any) (answer Answer) {
	t.Helper()
	text, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	status, body, err := do(s.request(t.Context(), name, string(text)))
	if err != nil || status != http.StatusOK {
		t.Fatalf("%s: %d %s %v", name, status, body, err)
	}
	if err := json.Unmarshal([]byte(body), &answer); err != nil {
		t.Fatal(err)
	}
	return answer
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
		{name: "the largest body", body: strings.Repeat(" ", mostBodyBytes-2), want: 200},
		{name: "a larger one", body: strings.Repeat(" ", mostBodyBytes-1), want: 413},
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
	most := cap(s.analysts.idle) + mostWaiting
	for range most {
		pages.Go(func() {
			if status, body, err := do(s.request(ctx, "analyse", longAnalysis)); err == nil {
				t.Errorf("an endless analysis ended: %d %s", status, body)
			}
		})
	}
	await(t, "the queue is full", func() bool { return s.analysts.wanted.Load() == int64(most) && len(s.analysts.idle) == 0 })
	if status, body, _ := do(s.request(ctx, "analyse", longAnalysis)); status != 503 || !strings.Contains(body, `"busy"`) {
		t.Errorf("one search too many got %d %s", status, body)
	}
	// Only c1 walls Blue in.
	if got := ask[advice](t, s, "hint", place{FEN: "4/4/3r/1r1b r"}); got.Move.String() != "c1" {
		t.Errorf("while analysis was busy, the hint was %v, want c1", got.Move)
	}
	leave()
	pages.Wait()
	await(t, "every search has stopped", func() bool { return s.analysts.wanted.Load() == 0 })
}

func TestAQueueSharesItsTime(t *testing.T) {
	p := newPool(2)
	for wanted, want := range map[int64]time.Duration{1: time.Second, 2: time.Second, 20: 100 * time.Millisecond} {
		if p.wanted.Store(wanted); p.share(time.Second) != want {
			t.Errorf("with %d searches each gets %v, want %v", wanted, p.share(time.Second), want)
		}
	}
}
