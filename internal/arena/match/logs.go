package match

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

const (
	// maxLogBytes is the most that one run adds to one log.
	maxLogBytes   = 1 << 20
	maxLineLength = 400
)

// logs are the files for bots' authors: a folder for each player that has something in it.
type logs struct {
	players []*playerLog
}

type playerLog struct {
	stderr, forfeits cappedFile
	forfeited        int
}

func newLogs(c *Config, run string) *logs {
	l := &logs{}
	for i, p := range c.Players {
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
	return nil
}

func (l *playerLog) noteCommand(args []string, folder string) {
	for _, file := range []*cappedFile{&l.stderr, &l.forfeits} {
		file.mutex.Lock()
		file.command = fmt.Sprintf("Run as %q in %s\n", args, folder)
		file.mutex.Unlock()
	}
}

func (l *playerLog) noteFailedStart(failure *fault) {
	fmt.Fprintf(&l.forfeits, "\n--- It failed to start: %s\n%s", failure.reason, failure.lastWords)
}

func (l *playerLog) noteForfeit(g *pgn.Game, loser position.Side, lastWords string) {
	final := g.Final()
	fmt.Fprintf(&l.forfeits, "\n--- Game %d, as %s against %s: %s\nIt %s\nFEN: %s\nLegal moves: %s\n%s%s%s",
		g.Slot.Number, final.Game().Colour(loser), g.Players[loser.Other()], g.Termination, g.Reason,
		final.FEN(), position.JoinMoves(final.Moves()), final.Diagram(final.Placements()), lastWords,
		section("The game", strings.Split(strings.TrimSpace(g.PGN()), "\n")))
}

// section indents a bot's lines under a title, without the codes that could drive a terminal.
func section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(title + ":\n")
	for _, line := range lines {
		fmt.Fprintf(&text, "    %.*s\n", maxLineLength, textfile.Printable(line))
	}
	return text.String()
}

// cappedFile appends to a file that it makes on the first write. It holds no
// descriptor, since a field may have more players than a process may open files.
type cappedFile struct {
	path, heading string

	mutex   sync.Mutex
	command string
	written int
	err     error
}

// Write never fails: a log that cannot be kept must not stop the games.
func (f *cappedFile) Write(data []byte) (int, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.written >= maxLogBytes || f.err != nil {
		return len(data), nil
	}
	text := string(data[:min(len(data), maxLogBytes-f.written)])
	if f.written == 0 {
		text = f.heading + f.command + text
		f.err = os.MkdirAll(filepath.Dir(f.path), 0o777)
	}
	if f.written += len(data); f.written >= maxLogBytes {
		text += fmt.Sprintf("\n=== The rest is dropped: a run keeps %d MiB of each log.\n", maxLogBytes>>20)
	}
	if f.err == nil {
		f.err = appendText(f.path, text)
	}
	return len(data), nil
}

func appendText(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
