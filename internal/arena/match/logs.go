package match

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// maxLogBytes is the most that one run adds to one log.
const maxLogBytes = 1 << 20

// LogsFor is the usual folder of logs for a PGN file, or for a match that has none.
func LogsFor(pgn string) string {
	if filepath.Ext(pgn) == "" {
		return "foothold-logs"
	}
	return strings.TrimSuffix(pgn, filepath.Ext(pgn)) + "-logs"
}

// playerLog is the files for a bot's author. Their folder is made when there is something to put in it.
type playerLog struct {
	stderr, forfeits cappedFile
	forfeited        int
}

func (m *Match) newLogs() (logs []*playerLog) {
	c := &m.config
	for i, p := range c.Players {
		heading := fmt.Sprintf("=== %s, run %s, %s\n", p.Name, m.run, time.Now().Format(time.DateTime))
		p = c.botConfig(p).Player
		p.Sandbox = nil // Its words would bury the bot's, and name the other bots' folders.
		if spec, err := p.Spec().Resolve(); p.IsProgram() && err == nil {
			heading += fmt.Sprintf("Run as %q in %s\n", spec.Args, spec.Folder)
		}
		folder := filepath.Join(c.Logs, fmt.Sprintf("%02d-%s", i+1, report.FileName(p.Name)))
		file := func(name string) cappedFile {
			return cappedFile{
				path: filepath.Join(folder, name), heading: heading, closed: c.Logs == "", failed: m.lostLog,
			}
		}
		logs = append(logs, &playerLog{stderr: file("stderr.log"), forfeits: file("forfeits.txt")})
	}
	return logs
}

// lostLog tells of the first error in keeping the logs, which must not stop the games.
func (m *Match) lostLog(err error) {
	if err != nil && !m.logsLost.Swap(true) {
		m.notify("some logs were not saved: %v", err)
	}
}

func (l *playerLog) noteForfeit(g *pgn.Game, loser position.Side, fault *player.Fault) {
	final := g.Final()
	fmt.Fprintf(&l.forfeits, "\n--- Game %d, as %s against %s: %s\nIt %s\nFEN: %s\nLegal moves: %s\n%s%s%s",
		g.Slot.Number, final.Game().Colour(loser), g.Players[loser.Other()], fault.How, fault.Error(),
		final.FEN(), position.JoinMoves(final.Moves()), final.Diagram(final.Placements()), fault.LastWords,
		player.Section("The game", strings.Split(strings.TrimSpace(g.PGN()), "\n")))
}

// markedLog is one process's way into its player's log of stderr, which other processes share.
type markedLog struct {
	file *cappedFile
	// game is 0 during the launch, and move before the bot's first of a game.
	game, move atomic.Int32
}

func (l *markedLog) mark(game, move int) {
	l.game.Store(int32(game))
	l.move.Store(int32(move))
}

func (l *markedLog) Write(data []byte) (int, error) {
	mark := "--- At its launch\n"
	if game, move := l.game.Load(), l.move.Load(); move > 0 {
		mark = fmt.Sprintf("--- Game %d, move %d\n", game, move)
	} else if game > 0 {
		mark = fmt.Sprintf("--- Game %d, before its first move\n", game)
	}
	l.file.add(mark, data)
	return len(data), nil
}

// cappedFile appends to a file that it makes on the first write. It holds no
// descriptor, since a field may have more players than a process may open files.
type cappedFile struct {
	path, heading string
	failed        func(error)

	mutex sync.Mutex
	// mark is the last that was written.
	mark            string
	midLine, closed bool
	written         int
}

func (f *cappedFile) Write(data []byte) (int, error) {
	f.add("", data)
	return len(data), nil
}

// add puts the mark, on a line of its own, before the data, unless the data before had the same.
func (f *cappedFile) add(mark string, data []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed || len(data) == 0 {
		return
	}
	text := f.heading
	if mark != f.mark && f.midLine {
		text += "\n"
	}
	if mark != f.mark {
		text += mark
	}
	text += string(data[:min(len(data), maxLogBytes-f.written)])
	f.written += len(text)
	if f.written >= maxLogBytes {
		text += fmt.Sprintf("\n=== The rest is dropped: a run keeps %d MiB of each log.\n", maxLogBytes>>20)
	}
	err := appendText(f.path, text)
	f.failed(err)
	f.heading, f.mark, f.midLine = "", mark, !strings.HasSuffix(text, "\n")
	f.closed = err != nil || f.written >= maxLogBytes
}

func appendText(path, text string) error {
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // Opening the file fails too, then.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
