package class

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/foothold/internal/format/safefile"
)

const (
	// stateVersion is the format of all that is in the state's folder.
	stateVersion             = 2
	headerFile, manifestFile = "version.json", "written.json"
	// A drawn seed has 53 bits, which is too many to try and which every reader of JSON can hold.
	leastDrawnSeed = 1 << 52
)

// header is what a folder is given once, and keeps.
type header struct {
	Version int `json:"version"`
	// Secret makes aliases that no classmate can work out from a name.
	Secret string `json:"secret"`
	// Seed is that of its first run, for any run that names none.
	Seed uint64 `json:"seed"`
	// Upgraded is set for a folder that began at version 1.
	Upgraded bool `json:"upgraded,omitempty"`
}

// readHeader gives a new folder its header. The lock is for shards that begin at once.
func (s *store) readHeader(seed *uint64) error {
	path := filepath.Join(s.folder, headerFile)
	release, err := safefile.Lock(path, time.Minute)
	if err != nil {
		return err
	}
	defer release()
	err = readJSON(path, &s.header)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.header = header{Secret: rand.Text(), Seed: leastDrawnSeed + draw(rand.Text())%leastDrawnSeed}
		if seed != nil {
			s.Seed = *seed
		}
	case err != nil || s.Version == stateVersion:
		return err
	case s.Version == 1:
		if err := s.upgrade(seed); err != nil {
			return err
		}
	default:
		return fmt.Errorf("%s has version %d of the state, and this foothold reads up to version %d: "+
			"upgrade it, or give --out a new folder", s.folder, s.Version, stateVersion)
	}
	s.Version = stateVersion
	return writeJSON(path, s.header)
}

func (s *store) manifest() (manifest, error) {
	m := manifest{Files: map[string]string{}}
	err := readJSON(filepath.Join(s.folder, manifestFile), &m)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	return m, err
}

func (s *store) saveManifest(m manifest) error {
	return writeJSON(filepath.Join(s.folder, manifestFile), m)
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}

func writeJSON(path string, value any) error {
	return safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}
