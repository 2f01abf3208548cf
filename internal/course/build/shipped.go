package build

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
)

// standIn hangs, where a missing file would let a bot fall back on a search of its own.
const standIn = "#!/bin/sh\nexec sleep 1000\n"

// compiled is a file that came ready to run.
type compiled struct {
	stamp
	sum      [sha256.Size]byte
	isNative bool
}

// compiledFiles are the native programs and libraries, and the Java and WebAssembly, that a submission came with.
func (j *job) compiledFiles() map[string]compiled {
	found := map[string]compiled{}
	for name, stamp := range j.filesNow() {
		data, _ := os.ReadFile(filepath.Join(j.root, name)) // The survey has just read it.
		isNative := bytes.HasPrefix(data, []byte("\x7fELF"))
		if isNative || slices.Contains([]string{".jar", ".class", ".wasm"}, extension(name)) {
			found[name] = compiled{stamp, sha256.Sum256(data), isNative}
		}
	}
	return found
}

// tellOfEngines cautions the teacher if a bot moves, but not without the compiled files that it came with.
func (j *job) tellOfEngines(ctx context.Context, bot *Bot, shipped map[string]compiled) error {
	now := j.filesNow()
	maps.DeleteFunc(shipped, func(name string, c compiled) bool {
		after, exists := now[name]
		return exists && after.modified != c.modified // The build has made it anew.
	})
	suspects := map[string][]byte{}
	for name, after := range now {
		for original, c := range shipped {
			// Classes that a compiler makes can equal those that came, but a native program's twin is a copy.
			if name == original || c.isNative && j.holds(name, c, after) {
				suspects[name], _ = os.ReadFile(filepath.Join(j.root, name))
			}
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	var err error
	for name := range suspects {
		err = errors.Join(err, j.replace(name, []byte(standIn)))
	}
	without, failure := j.moves(ctx, *bot)
	for name, data := range suspects {
		err = errors.Join(err, j.replace(name, data))
	}
	if err = errors.Join(err, failure); err != nil || without {
		return err
	}
	with, err := j.moves(ctx, *bot)
	if with {
		bot.Cautions = append(bot.Cautions, fmt.Sprintf("The bot runs code that came compiled, and was not built here: %s.",
			list(slices.Sorted(maps.Keys(shipped)), "or")))
	}
	return err
}

func (j *job) holds(name string, c compiled, now stamp) bool {
	if now.size != c.size {
		return false
	}
	data, _ := os.ReadFile(filepath.Join(j.root, name))
	return sha256.Sum256(data) == c.sum
}

func (j *job) replace(name string, data []byte) error {
	full := filepath.Join(j.root, name)
	return errors.Join(os.Remove(full), os.WriteFile(full, data, 0o755))
}

// moves reports whether a bot answers a request for a move, rightly or not.
func (j *job) moves(ctx context.Context, bot Bot) (bool, error) {
	config := j.config(bot)
	config.Grace = config.Deadline
	b, err := player.Launch(ctx, config)
	if err == nil {
		if err = b.NewGame(ctx, 1); err == nil {
			_, err = b.Move(ctx, player.NewTurn(config.Start, nil, player.Limit{MoveTime: 20 * time.Millisecond}))
		}
		err = b.Dismiss(ctx, err)
	}
	if fault, isFault := errors.AsType[*player.Fault](err); isFault {
		return fault.How == pgn.IllegalMove, nil
	}
	return err == nil, err
}
