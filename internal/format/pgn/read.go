package pgn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// Options supplies what records from other programs leave out.
type Options struct {
	// Game is the game of a record that has no Variant tag and no FEN to tell it by.
	Game *position.Game
	// Size is the board of a record that has neither a Variant tag nor a FEN. 0 is the usual one.
	Size int
	// OpenEnded takes moves with no result after them, as people paste them, for a
	// game in progress. Without it such a record is torn.
	OpenEnded bool
	// Encoding is that of a stream with no byte-order mark. Foothold's own records are UTF-8.
	Encoding textfile.Encoding
}

var (
	// ErrNoVariant is a record whose game only [Options] could tell.
	ErrNoVariant = errors.New("the record has no Variant tag to say which game it is")
	// ErrTorn is a record that stops before its result, as when its writer was killed.
	ErrTorn = errors.New("the record is cut off before its result")
)

// Error is a bad record. It costs only itself: the records after it are still read.
type Error struct {
	File string // may be empty
	Line int
	Game int // the record's place in the file, from 1
	Err  error
}

func (e *Error) Error() string {
	place := fmt.Sprintf("line %d, game %d: %v", e.Line, e.Game, e.Err)
	if e.File == "" {
		return place
	}
	return e.File + ", " + place
}

func (e *Error) Unwrap() error { return e.Err }

// Read yields the games of a PGN stream, in bounded memory, with every move checked.
// A bad record is yielded as an *[Error] and reading goes on. Any other error is the last.
// The name is for errors, and may be empty.
func Read(r io.Reader, name string, options Options) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		s := scanner{lines: textfile.NewReader(r), draft: &draft{}}
		s.lines.Encoding = options.Encoding
		for count := 1; ; count++ {
			draft, err := s.next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				if name != "" && !errors.As(err, new(*os.PathError)) {
					err = fmt.Errorf("%s: %w", name, err)
				}
				yield(nil, err)
				return
			}
			game, fault := draft.game(options)
			if fault != nil {
				fault.File, fault.Game = name, count
				err = fault
			}
			if !yield(game, err) {
				return
			}
		}
	}
}

// ReadFile is [Read] for a file. If there is none, the error is [os.ErrNotExist].
func ReadFile(path string, options Options) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close() //nolint:errcheck // only read
		Read(file, path, options)(yield)
	}
}
