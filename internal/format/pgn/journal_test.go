package pgn

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"example.com/foothold/position"
)

const (
	writerPath = "FOOTHOLD_TEST_APPEND_TO"
	gamesEach  = 20
)

// TestMain lets the test binary be one of several programs that append to a file.
func TestMain(m *testing.M) {
	if path := os.Getenv(writerPath); path != "" {
		if err := appendMany(path, strconv.Itoa(os.Getpid())); err != nil {
			panic(err)
		}
		return
	}
	os.Exit(m.Run())
}

func appendMany(path, run string) error {
	var writers sync.WaitGroup
	errs := make([]error, gamesEach)
	for i := range gamesEach {
		writers.Go(func() {
			g := randomGame(position.Cotanak, 4, uint64(i))
			g.Slot = Slot{Run: run, Number: i + 1}
			g.SetTag("Padding", strings.Repeat("x", 5000)) // more than a page
			errs[i] = Append(path, g)
		})
	}
	writers.Wait()
	return errors.Join(errs...)
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func fileWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestProgramsAppendingAtOnceLoseNothing(t *testing.T) {
	const programs = 3
	path := filepath.Join(t.TempDir(), "games.pgn")
	var running sync.WaitGroup
	for range programs {
		running.Go(func() {
			writer := exec.Command(os.Args[0])
			writer.Env = append(os.Environ(), writerPath+"="+path, "GORACE=atexit_sleep_ms=0")
			if output, err := writer.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
	running.Wait()
	seen := map[Slot]bool{}
	for g, err := range ReadFile(path, Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		seen[g.Slot] = true
	}
	if len(seen) != programs*gamesEach {
		t.Errorf("%d games are left of %d", len(seen), programs*gamesEach)
	}
}

func TestAGameAppendedAfterATornOneIsWhole(t *testing.T) {
	g := randomGame(position.Cotanak, 4, 1)
	for _, torn := range []string{"[", `[Event "x`, "[Event \"x\"]\n", g.PGN()[:len(g.PGN())-12], "\x00\x00\x00\x00"} {
		path := fileWith(t, g.PGN()+torn)
		if err := Append(path, g); err != nil {
			t.Fatal(err)
		}
		if games, errs := readAll(contents(t, path), Options{}); len(games) != 2 || len(errs) != 1 {
			t.Errorf("after %q: %d games and %v", torn, len(games), errs)
		}
	}
}

func TestAFailedSaveIsReported(t *testing.T) {
	const wide = "\xff\xfe[\x00E\x00"
	paths := []string{filepath.Join(t.TempDir(), "no", "folder.pgn"), t.TempDir(), fileWith(t, wide)}
	if _, err := os.Stat("/dev/full"); err == nil {
		paths = append(paths, "/dev/full")
	}
	for _, path := range paths {
		if err := Append(path, randomGame(position.Cotanak, 4, 1)); err == nil || !strings.Contains(err.Error(), "not saved") || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if got := contents(t, paths[2]); got != wide {
		t.Errorf("the UTF-16 file became %q", got)
	}
}

func TestTornEndFindsOnlyOurOwnCutRecord(t *testing.T) {
	whole := sampleGames()[0].PGN()
	for tail, want := range map[string]int{
		"": -1, whole[:3]: len(whole), whole[:len(whole)-4]: len(whole), strings.TrimSpace(whole): -1,
		`[Event "Another"]`: -1, "a teacher's note": -1,
	} {
		if got, err := TornEnd(fileWith(t, whole+tail), "Final"); got != int64(want) || err != nil {
			t.Errorf("%.40q: got %d, %v, want %d", tail, got, err, want)
		}
	}
}
