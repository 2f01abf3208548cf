package class

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/format/safefile"
)

const stateFolder = "state"

// The kinds of thing that are stored, each in a folder of its name.
const (
	botsKind    = "bots"
	buildsKind  = "built"
	trialsKind  = "trials"
	gradesKind  = "grades"
	gamesKind   = "games"
	reviewsKind = "reviews"
	// replacedKind has a folder of copies for each run that replaced results.
	replacedKind = "replaced"
	// formerBuildsKind is what version 1 had for buildsKind, and heirsKind says who has taken over its games.
	formerBuildsKind = "builds"
	heirsKind        = "heirs"
)

// kinds has a build's record before its files, which is the order in which to remove them.
func kinds() []string {
	return []string{
		buildsKind, formerBuildsKind, botsKind, heirsKind, trialsKind, gradesKind, gamesKind, reviewsKind, replacedKind,
	}
}

// store keeps each piece of finished work in a file whose name says what it depends on: the
// versions of the bots in it, and a digest of the settings, joined by "+". So nothing
// is ever out of date, a run that is killed loses only what it was doing, and shards need not agree on anything.
type store struct {
	folder  string
	release func()
	header
}

// openStore keeps other runs out, except the other shards.
func openStore(out string, shard match.Shard, seed *uint64) (*store, error) {
	s := &store{folder: filepath.Join(out, stateFolder)}
	var err error
	if s.folder, err = filepath.Abs(s.folder); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return nil, err
	}
	for _, kind := range kinds() {
		if err := os.MkdirAll(filepath.Join(s.folder, kind), 0o700); err != nil {
			return nil, err
		}
	}
	lock := filepath.Join(s.folder, fmt.Sprintf("run-%d-of-%d", shard.Number, shard.Count))
	if s.release, err = safefile.TryLock(lock); err != nil {
		return nil, fmt.Errorf("another foothold class is working in %s: wait for it to end", out)
	}
	if err := s.readHeader(seed); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (s *store) close() { s.release() }

func (s *store) path(kind, key string) string { return filepath.Join(s.folder, kind, key) }

func (s *store) has(kind, key string) bool {
	_, err := os.Stat(s.path(kind, key+".json"))
	return err == nil
}

// load is nil for work that has not been done. So it is for a file that was cut short, which is no JSON.
func load[T any](s *store, kind, key string) *T {
	data, err := os.ReadFile(s.path(kind, key+".json"))
	value := new(T)
	if err != nil || json.Unmarshal(data, value) != nil {
		return nil
	}
	return value
}

// save stores nothing after an interruption, which may have shaped the result.
func (s *store) save(ctx context.Context, kind, key string, value any) error {
	data, err := json.Marshal(value)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return os.WriteFile(s.path(kind, key+".json"), data, 0o600)
}

// drop removes all the work in which an entry has a part.
func (s *store) drop(identity string) error {
	for _, kind := range kinds() {
		entries, err := os.ReadDir(s.path(kind, ""))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if strings.Contains(entry.Name(), identity+"-") {
				if err := removeAll(s.path(kind, entry.Name())); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// removeAll also removes what a build has made read-only.
func removeAll(path string) error {
	build.Reclaim(path)
	return os.RemoveAll(path)
}
