package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"os"
	"strings"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/format/textfile"
)

// ReadGames joins files of games. A game that is there twice counts once, and
// a last line that an interruption cut short is left out.
func ReadGames(ctx context.Context, paths ...string) ([]Game, error) {
	var games []Game
	seen, seed := map[uint64]bool{}, maphash.MakeSeed()
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		err = scanGames(ctx, file, func(game Game, line string) {
			if hash := maphash.String(seed, line); !seen[hash] {
				seen[hash] = true
				games = append(games, game)
			}
		})
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return games, nil
}

// scanGames visits each game.
func scanGames(ctx context.Context, r io.Reader, visit func(game Game, line string)) error {
	var unfinished error // forgiven if it is the last line
	for lines := textfile.NewReader(r); ctx.Err() == nil; {
		raw, err := lines.Line()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		line := string(bytes.TrimSpace(raw))
		if line == "" || line[0] == '#' {
			continue
		}
		if unfinished != nil {
			return unfinished
		}
		game, err := parseGame(line)
		if err == nil {
			visit(game, line)
			continue
		}
		unfinished = &textfile.LineError{Line: lines.Number(), Err: err}
		if lines.Number() == 1 || strings.HasSuffix(line, lastWord) {
			return unfinished
		}
	}
	return ctx.Err()
}

// gamesFile is a file that one run of self-play appends to.
type gamesFile struct {
	*os.File
	unlock func()
	// next is the number after that of the last game in it.
	next int
}

// openGamesFile opens or creates a file of games, ready to go on after the last
// whole one. The header names the run's settings, and an existing file's must match.
func openGamesFile(ctx context.Context, path, header string) (*gamesFile, error) {
	unlock, err := safefile.TryLock(path)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		unlock()
		return nil, err
	}
	f := &gamesFile{File: file, unlock: unlock}
	if err := f.resume(ctx, header); err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Join(err, f.Close()))
	}
	return f, nil
}

// longestLine is many times the longest game.
const longestLine = 1 << 14

func (f *gamesFile) resume(ctx context.Context, header string) error {
	head, err := io.ReadAll(io.NewSectionReader(f, 0, longestLine))
	if err != nil {
		return err
	}
	if strings.HasPrefix(header, string(head)) {
		_, err = fmt.Fprintln(f, header)
		return err
	}
	line, _ := textfile.NewReader(bytes.NewReader(head)).Line() // A line that cannot be read is not the header.
	if first := string(bytes.TrimSpace(line)); first != header {
		return fmt.Errorf("it begins %.120q, but this run is %q: repeat its settings, or name a new file", first, header)
	}
	if err := scanGames(ctx, f, func(game Game, _ string) { f.next = int(min(game.ID.Number, MaxGames)) + 1 }); err != nil {
		return err
	}
	return f.dropTornLine()
}

// dropTornLine leaves the file ending in a whole line, and the cursor there.
func (f *gamesFile) dropTornLine() error {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	tail := make([]byte, min(size, longestLine))
	if _, err := f.ReadAt(tail, size-int64(len(tail))); err != nil {
		return err
	}
	last := tail[bytes.LastIndexAny(tail, "\r\n")+1:]
	if _, err := parseGame(string(last)); err == nil {
		_, err = fmt.Fprintln(f)
		return err
	}
	if size, err = f.Seek(-int64(len(last)), io.SeekEnd); err != nil {
		return err
	}
	return f.Truncate(size)
}

// Close also gives up the lock.
func (f *gamesFile) Close() error {
	defer f.unlock()
	return f.File.Close()
}
