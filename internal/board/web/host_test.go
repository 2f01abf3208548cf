package web

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/foothold/internal/dev/fastgo"
)

var staticFolder string

var buildStatic = sync.OnceValue(func() (err error) {
	staticFolder, err = os.MkdirTemp("", "foothold-site")
	if err != nil {
		return err
	}
	plain := fastgo.Fetch() != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == ""
	out, err := exec.Command("go", "run", "../../dev/site", fmt.Sprint("-plain=", plain), staticFolder).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

// host gives out the static site's files, and notes which were asked for.
type host struct {
	mutex    sync.Mutex
	asked    []string
	replaced map[string]http.Handler
}

func newHost(t testing.TB) *host {
	t.Helper()
	if err := buildStatic(); err != nil {
		t.Fatal(err)
	}
	return &host{replaced: map[string]http.Handler{}}
}

func newStaticSite(t testing.TB) site { return newHost(t).serve(t) }

func (h *host) requests() []string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.Clone(h.asked)
}

// replace has a handler answer for a file. A nil one brings the file back.
func (h *host) replace(name string, instead http.Handler) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.replaced[name] = instead
}

func scriptOf(source string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, source)
	}
}

func (h *host) send(w http.ResponseWriter, r *http.Request, name string) {
	h.mutex.Lock()
	h.asked = append(h.asked, name)
	instead := h.replaced[name]
	h.mutex.Unlock()
	if instead != nil {
		instead.ServeHTTP(w, r)
		return
	}
	http.ServeFile(w, r, filepath.Join(staticFolder, name))
}

// belowAPath answers for each file at a path such as a course's site would give it.
func belowAPath(t testing.TB, answer func(w http.ResponseWriter, r *http.Request, name string)) site {
	const folder = "/course/week 3/"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, folder)
		switch {
		case !inside:
			http.NotFound(w, r)
		case name == "":
			answer(w, r, "index.html")
		default:
			answer(w, r, name)
		}
	}))
	t.Cleanup(server.Close)
	return site{url: server.URL + strings.ReplaceAll(folder, " ", "%20")}
}

func (h *host) serve(t testing.TB) site { return belowAPath(t, h.send) }

// serveSigned is like Canvas's Files. It sends a small page itself, and redirects any other file to a store on
// another origin, at an address that is good for that file once. The store lets no other origin read its files.
func (h *host) serveSigned(t testing.TB) site {
	const largestPage = 128 << 10
	var signed sync.Map
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, good := signed.LoadAndDelete(r.URL.RequestURI())
		if !good {
			t.Errorf("the store was asked for %s, which is not signed", r.URL)
			http.Error(w, "not signed", http.StatusForbidden)
			return
		}
		h.send(w, r, name.(string))
	}))
	t.Cleanup(store.Close)
	return belowAPath(t, func(w http.ResponseWriter, r *http.Request, name string) {
		info, err := os.Stat(filepath.Join(staticFolder, name))
		if err == nil && path.Ext(name) == ".html" && info.Size() < largestPage {
			h.send(w, r, name)
			return
		}
		address := "/files/" + rand.Text() + "/" + path.Base(name) + "?token=" + rand.Text()
		signed.Store(address, name)
		http.Redirect(w, r, store.URL+address, http.StatusFound)
	})
}
