package match

import (
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/safefile"
)

// maxDamaged is how many damaged records are named.
const maxDamaged = 20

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
	tornAt, err := pgn.TornEnd(path, eventName)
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
	case !m.results[slot.Number].played:
		m.count(g)
	}
	return nil
}

// openJournal is called only once the players have started, so a mistake in one costs no old record.
func (c *Config) openJournal() (*pgn.Journal, error) {
	if c.Overwrite && hasContent(c.PGN) {
		if err := safefile.Write(c.PGN, func(io.Writer) error { return nil }); err != nil {
			return nil, err
		}
	}
	return pgn.OpenJournal(c.PGN)
}
