package match

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/gofrs/flock"

	"example.com/foothold/internal/format/pgn"
)

// tailBytes holds a few whole records.
const tailBytes = 64 << 10

// maxDamaged is how many damaged records are named.
const maxDamaged = 20

var recordEnd = regexp.MustCompile(`(?:1-0|0-1|1/2-1/2)\n\n`)

// claimPGN keeps other matches off the file, so that two resumptions cannot play the same games.
func claimPGN(path string) (release func(), err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return func() {}, nil
	}
	lock := flock.New(path + ".lock")
	// An error is a file system with no locks, or one that opening the record will report.
	if locked, err := lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another match is writing %s", path)
	}
	return func() {
		_ = lock.Close()
		_ = os.Remove(lock.Path())
	}, nil
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// recall counts the games that an earlier run of the same schedule recorded.
func (m *Match) recall() error {
	path := m.config.PGN
	if !hasContent(path) {
		return nil
	}
	if !m.config.Resume {
		if m.config.Overwrite {
			return nil
		}
		return fmt.Errorf("%s exists: add --resume to finish its run, or --overwrite to replace it", path)
	}
	tornAt, err := findTornEnd(path)
	if err != nil {
		return err
	}
	var damaged []error
	for g, err := range pgn.ReadFile(path, pgn.Options{}) {
		if _, ok := errors.AsType[*pgn.Error](err); ok {
			damaged = append(damaged[:min(len(damaged), maxDamaged)], err)
			continue
		}
		if err == nil {
			err = m.recallGame(g)
		}
		if err != nil {
			return err
		}
	}
	if m.played == 0 && len(damaged) > 0 && tornAt != 0 {
		return fmt.Errorf("%s holds no game of this match to resume: %w", path, damaged[0])
	}
	for _, err := range damaged {
		m.notify("%v; its game will be played again", err)
	}
	if tornAt >= 0 {
		return os.Truncate(path, tornAt)
	}
	return nil
}

func (m *Match) recallGame(g *pgn.Game) error {
	c, slot := &m.config, g.Slot
	switch {
	case slot.Run != m.run || slot.Number < 1 || slot.Number > c.totalGames():
		return fmt.Errorf("%s is the record of another match: --resume needs the same players, limits, openings, --games and --seed", c.PGN)
	case slot.Shard != c.Shard || slot.Shards != c.Shards:
		return fmt.Errorf("%s is the record of another shard of this match: --resume needs the same --shard", c.PGN)
	case m.results[slot.Number] == unplayed:
		m.count(g)
	}
	return nil
}

// findTornEnd is where a last record of ours begins if it was cut off, or else -1.
func findTornEnd(path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return -1, err
	}
	defer file.Close() //nolint:errcheck // only read
	info, err := file.Stat()
	if err != nil {
		return -1, err
	}
	tail := make([]byte, min(info.Size(), tailBytes))
	if _, err := file.ReadAt(tail, info.Size()-int64(len(tail))); err != nil {
		return -1, err
	}
	if ends := recordEnd.FindAllIndex(tail, -1); len(ends) > 0 {
		tail = tail[ends[len(ends)-1][1]:]
	}
	opening := []byte(`[Event "` + eventName + `"]`)
	if len(tail) == 0 || !bytes.HasPrefix(tail, opening[:min(len(opening), len(tail))]) {
		return -1, nil
	}
	for _, err := range pgn.Read(bytes.NewReader(tail), "", pgn.Options{}) {
		if err == nil {
			return -1, nil
		}
	}
	return info.Size() - int64(len(tail)), nil
}

// openJournal is called only once the players have started, so a mistake in one costs no old record.
func (c *Config) openJournal() (*pgn.Journal, error) {
	if c.Overwrite && hasContent(c.PGN) {
		if err := os.Truncate(c.PGN, 0); err != nil {
			return nil, err
		}
	}
	return pgn.OpenJournal(c.PGN)
}
