package match

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
)

// maxDamaged is how many damaged records are named.
const maxDamaged = 20

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// readRecord visits the games of a file that are whole.
func readRecord(path string, visit func(*pgn.Game) error) (damaged []error, err error) {
	for g, err := range pgn.ReadFile(path, pgn.Options{}) {
		if _, ok := errors.AsType[*pgn.Error](err); ok {
			damaged = append(damaged[:min(len(damaged), maxDamaged)], err)
			continue
		}
		if err == nil {
			err = visit(g)
		}
		if err != nil {
			return nil, err
		}
	}
	return damaged, nil
}

// recall reads the bots' files, and counts the games that an earlier run of the same schedule recorded.
func (m *Match) recall() (err error) {
	path := m.config.PGN
	resuming := hasContent(path) && !m.config.Overwrite
	if resuming && !m.config.Resume {
		return fmt.Errorf("%s exists: add --resume to finish its run, or --overwrite to replace it", path)
	}
	if resuming {
		if err := m.recogniseRecord(); err != nil {
			return err
		}
	}
	if m.inventory, err = m.takeInventory(loadInventory(m.config.Logs)); err != nil || !resuming {
		return err
	}
	if err := m.nameChanges(); err != nil {
		return err
	}
	return m.countRecord()
}

func (m *Match) recogniseRecord() error {
	var run, conditions, seeding string
	_, err := readRecord(m.config.PGN, func(g *pgn.Game) error {
		if run, conditions = cmp.Or(run, g.Slot.Run), cmp.Or(conditions, g.Tag(conditionsTag)); run == "" || g.Slot.Run != run {
			return m.errAnotherMatch()
		}
		seeding = cmp.Or(seeding, g.Tag(seedingTag))
		m.histories.add(g)
		return nil
	})
	if err == nil && run != "" && !m.adopt(run, conditions, seeding) {
		return m.errAnotherMatch()
	}
	return err
}

func (m *Match) errAnotherMatch() error {
	return fmt.Errorf("%s is the record of another match: "+
		"--resume needs the same players, limits, openings, --games and --seed; an old record also needs their order", m.config.PGN)
}

func (m *Match) countRecord() error {
	c := &m.config
	tornAt, err := pgn.TornEnd(c.PGN, eventName)
	if err != nil {
		return err
	}
	replayed, err := m.chooseReplays()
	if err != nil {
		return err
	}
	damaged, err := readRecord(c.PGN, func(g *pgn.Game) error {
		switch slot := g.Slot; {
		case slot.Number < 1 || slot.Number > c.totalGames():
			return m.errAnotherMatch()
		case c.Shard != Shard{slot.Shard, slot.Shards}:
			return fmt.Errorf("%s is the record of another shard of this match: --resume needs the same --shard", c.PGN)
		case replayed(g):
			m.dropped = replayed
		case !m.results[slot.Number].Played:
			m.count(g)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(m.histories) == 0 && len(damaged) > 0 && tornAt != 0 {
		return fmt.Errorf("%s holds no game of this match to resume: %w", c.PGN, damaged[0])
	}
	for _, err := range damaged {
		m.notify("%v; its game will be played again", err)
	}
	if tornAt >= 0 {
		return os.Truncate(c.PGN, tornAt)
	}
	return nil
}

// openJournal is called only once the players have started, so a mistake in one costs no old record.
func (m *Match) openJournal() (err error) {
	path := m.config.PGN
	switch {
	case m.config.Overwrite && hasContent(path):
		err = safefile.Write(path, func(io.Writer) error { return nil })
	case m.dropped != nil:
		err = safefile.Write(path, func(w io.Writer) error {
			_, err := readRecord(path, func(g *pgn.Game) (err error) {
				if !m.dropped(g) {
					_, err = io.WriteString(w, g.PGN())
				}
				return err
			})
			return err
		})
	}
	if err == nil {
		m.journal, err = pgn.OpenJournal(path)
	}
	return err
}

// label gives a game the tags that place it in this match.
func (m *Match) label(g *pgn.Game, f Fixture) {
	c := &m.config
	g.Slot = pgn.Slot{Run: m.run, Pair: int(f.Pair) + 1, Number: f.Number, Shard: c.Shard.Number, Shards: c.Shard.Count}
	if c.SPRT == nil {
		g.Slot.Total = c.totalGames()
	}
	if m.journal == nil {
		return
	}
	g.SetTag("Event", eventName)
	g.SetTag("Round", strconv.Itoa(c.roundOf(f)))
	for side, name := range g.Players {
		g.SetFingerprint(position.Side(side), m.inventory.fingerprintOf(name))
	}
	g.SetTag(conditionsTag, m.conditions)
	if !m.seeded && len(c.Players) > 2 {
		g.SetTag(seedingTag, c.seeding())
		m.seeded = true
	}
}
