package match

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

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

// logs are the files for bots' authors: a folder for each player that has something in it.
type logs struct {
	players []*playerLog
	// failure is from writing the inventory.
	failure error
}

type playerLog struct {
	stderr, forfeits cappedFile
	forfeited        int
}

func newLogs(c *Config, run string) *logs {
	l := &logs{}
	for i, p := range c.Players {
		if c.Logs == "" {
			l.players = append(l.players, &playerLog{})
			continue
		}
		folder := filepath.Join(c.Logs, fmt.Sprintf("%02d-%s", i+1, fileName(p.Name)))
		heading := fmt.Sprintf("=== %s, run %s, %s\n", p.Name, run, time.Now().Format(time.DateTime))
		l.players = append(l.players, &playerLog{
			stderr:   cappedFile{path: filepath.Join(folder, "stderr.log"), heading: heading},
			forfeits: cappedFile{path: filepath.Join(folder, "forfeits.txt"), heading: heading},
		})
	}
	return l
}

// fileName keeps a name's letters and digits. With a number before it, it is safe on any system.
func fileName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return fmt.Sprintf("%.40s", strings.Join(words, "-"))
}

// err is the first failure to write any of the logs.
func (l *logs) err() error {
	for _, log := range l.players {
		if err := errors.Join(log.stderr.err, log.forfeits.err); err != nil {
			return err
		}
	}
	return l.failure
}

func (l *logs) noteError(err error) { l.failure = cmp.Or(l.failure, err) }

func (l *playerLog) noteCommand(p player.Player) {
	p.Sandbox = nil // Its words would bury the bot's, and name the other bots' folders.
	spec, err := p.Spec().Resolve()
	if !p.IsProgram() || err != nil {
		return
	}
	for _, file := range []*cappedFile{&l.stderr, &l.forfeits} {
		file.mutex.Lock()
		file.command = fmt.Sprintf("Run as %q in %s\n", spec.Args, spec.Folder)
		file.mutex.Unlock()
	}
}

func (l *playerLog) noteFailedStart(failure *player.Fault) {
	fmt.Fprintf(&l.forfeits, "\n--- It failed to start: %s\n%s", failure.Error(), failure.LastWords)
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

	mutex   sync.Mutex
	command string
	// mark is the last that was written.
	mark    string
	midLine bool
	written int
	err     error
}

// Write never fails: a log that cannot be kept must not stop the games.
func (f *cappedFile) Write(data []byte) (int, error) {
	f.add("", data)
	return len(data), nil
}

// add puts the mark, on a line of its own, before the data, unless the data before had the same.
func (f *cappedFile) add(mark string, data []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.path == "" || f.written >= maxLogBytes || f.err != nil || len(data) == 0 {
		return
	}
	text := string(data[:min(len(data), maxLogBytes-f.written)])
	if mark != f.mark {
		if f.mark, text = mark, mark+text; f.midLine {
			text = "\n" + text
		}
	}
	if f.written == 0 {
		text = f.heading + f.command + text
		f.err = os.MkdirAll(filepath.Dir(f.path), 0o777)
	}
	if f.written += len(text); f.written >= maxLogBytes {
		text += fmt.Sprintf("\n=== The rest is dropped: a run keeps %d MiB of each log.\n", maxLogBytes>>20)
	}
	if f.midLine = !strings.HasSuffix(text, "\n"); f.err == nil {
		f.err = appendText(f.path, text)
	}
}

func appendText(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
