package class

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/safefile"
)

const (
	stateFolder = "state"
	// stateVersion is the format of all that is in the state's folder.
	stateVersion = 1
)

// The kinds of thing that are stored, each in a folder of its name.
const (
	botsKind    = "bots"
	buildsKind  = "builds"
	trialsKind  = "trials"
	gradesKind  = "grades"
	gamesKind   = "games"
	reviewsKind = "reviews"
)

func kinds() []string {
	return []string{botsKind, buildsKind, trialsKind, gradesKind, gamesKind, reviewsKind}
}

// store keeps each piece of finished work in a file whose name says what it depends on: the
// versions of the bots in it, and a digest of the settings, joined by "+". So nothing
// is ever out of date, a run that is killed loses only what it was doing, and shards need not agree on anything.
type store struct {
	folder  string
	release func()
	// secret makes aliases that no classmate can work out from a name.
	secret string
}

type stateHeader struct {
	Version int    `json:"version"`
	Secret  string `json:"secret"`
}

// checkApart refuses a folder of results whose files a run would destroy or misread.
func checkApart(submissions, out string) error {
	from, fromErr := os.Stat(submissions)
	if to, err := os.Stat(out); err == nil && fromErr == nil && os.SameFile(from, to) {
		return errors.New("--out must not be the folder of submissions itself")
	}
	if _, err := os.Stat(filepath.Join(out, stateFolder, gamesKind)); err == nil {
		return nil
	}
	for _, name := range []string{gradesFile, overviewFile, indexFile, gamesFile, pagesFolder} {
		if _, err := os.Lstat(filepath.Join(out, name)); err == nil {
			return fmt.Errorf("%s already has %s, and no state from an earlier run: give --out a new folder", out, name)
		}
	}
	return nil
}

// openStore keeps other runs out, except the other shards.
func openStore(out string, shard match.Shard) (*store, error) {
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
	if s.release, err = safefile.TryLock(filepath.Join(s.folder, fmt.Sprintf("run-%d-of-%d", shard.Number, shard.Count))); err != nil {
		return nil, fmt.Errorf("another foothold class is working in %s: wait for it to end", out)
	}
	if err := s.readHeader(); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (s *store) readHeader() error {
	path := filepath.Join(s.folder, "version.json")
	header := stateHeader{Version: stateVersion, Secret: rand.Text()}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		s.secret = header.Secret
		return safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(header) })
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	if s.secret = header.Secret; header.Version != stateVersion {
		return fmt.Errorf("%s has version %d of the state, and this foothold reads version %d: upgrade it, or give --out a new folder", s.folder, header.Version, stateVersion)
	}
	return nil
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

func (s *store) save(kind, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(s.path(kind, key+".json"), data, 0o600)
}

// drop removes all that depends on a bot's version that is no longer wanted.
func (s *store) drop(unwanted func(version string) bool) error {
	// A build's record goes before its files, so that no record is left without them.
	for _, kind := range slices.Backward(kinds()) {
		entries, err := os.ReadDir(s.path(kind, ""))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if slices.ContainsFunc(strings.Split(strings.TrimSuffix(entry.Name(), ".json"), "+"), unwanted) {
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
	reclaim(path)
	return os.RemoveAll(path)
}

// reclaim gives back the owner's rights to every folder, and follows no link.
func reclaim(root string) {
	_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() {
			_ = os.Chmod(path, 0o755) // What fails here is reported by whatever needs the folder.
		}
		return nil
	})
}

func hash(parts ...any) [sha256.Size]byte { return sha256.Sum256(fmt.Appendf(nil, "%q", texts(parts))) }

func texts(parts []any) []string {
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = fmt.Sprint(part)
	}
	return words
}

// digest is short enough for a file's name.
func digest(parts ...any) string {
	sum := hash(parts...)
	return fmt.Sprintf("%x", sum[:8])
}

// draw is a random number that depends on its arguments alone.
func draw(parts ...any) uint64 {
	sum := hash(parts...)
	return binary.BigEndian.Uint64(sum[:])
}
