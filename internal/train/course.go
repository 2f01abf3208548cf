package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/foothold/eval/network"
	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
)

// Course trains generations in a folder: each plays with the last one's
// weights, fits new ones, and meets the last in a match.
type Course struct {
	Folder      string
	Generations int
	// Window is how many of the latest generations' games are fitted.
	Window int
	Play   SelfPlay
	Fit    Fit
	Match  Match
}

// Generation is the outcome of one.
type Generation struct {
	Number int
	// Path holds its weights. If they were there already, the other fields are empty.
	Path string
	Fitted
	// Gain is the cells a game by which it beats the generation before.
	Gain rating.Estimate
}

// Watcher is told how a [Course] goes.
type Watcher interface {
	Begin(task string) Progress
	Finished(Generation)
}

// Run makes the generations that the folder does not yet hold. The first one plays with start.
func (c Course) Run(ctx context.Context, start *network.Network, watcher Watcher) error {
	if err := os.MkdirAll(c.Folder, 0o777); err != nil {
		return err
	}
	last := start
	for number := 1; number <= c.Generations; number++ {
		next := Generation{Number: number, Path: filepath.Join(c.Folder, fmt.Sprintf("%02d.weights", number))}
		n, err := Load(start.Game(), next.Path)
		if errors.Is(err, fs.ErrNotExist) {
			err = c.train(ctx, last, &next, watcher)
			n = next.Network
		}
		if err != nil {
			return err
		}
		watcher.Finished(next)
		last = n
	}
	return nil
}

func (c Course) train(ctx context.Context, last *network.Network, next *Generation, watcher Watcher) error {
	const generationsApart = 1000 // so that two courses with different seeds share no game
	for _, seed := range []*uint64{&c.Play.Seed, &c.Fit.Seed, &c.Match.Seed} {
		*seed = *seed*generationsApart + uint64(next.Number)
	}
	begin := func(task string) Progress { return watcher.Begin(fmt.Sprintf("generation %d: %s", next.Number, task)) }
	path := filepath.Join(c.Folder, fmt.Sprintf("%02d.games", next.Number))
	if err := c.Play.Run(ctx, last, path, begin("playing")); err != nil {
		return err
	}
	games, err := c.recentGames(ctx, next.Number)
	if err != nil {
		return err
	}
	if next.Fitted, err = c.Fit.Run(ctx, last, games, begin("fitting")); err != nil {
		return err
	}
	if next.Gain, err = c.Match.Run(ctx, next.Network, last, begin("testing")); err != nil {
		return err
	}
	return Save(next.Network, next.Path)
}

// recentGames reads the window's files. Besides 03.games, generation 3 owns any such as 03-laptop.games.
func (c Course) recentGames(ctx context.Context, latest int) ([]Game, error) {
	entries, err := os.ReadDir(c.Folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	for number := max(1, latest-c.Window+1); number <= latest; number++ {
		for _, entry := range entries {
			name, isGames := strings.CutSuffix(entry.Name(), ".games")
			if owner, _, _ := strings.Cut(name, "-"); isGames && owner == fmt.Sprintf("%02d", number) {
				paths = append(paths, filepath.Join(c.Folder, entry.Name()))
			}
		}
	}
	return ReadGames(ctx, paths...)
}

// Load reads weights, which must be for the game.
func Load(game position.Game, path string) (*network.Network, error) {
	n, err := network.LoadAny(path)
	if err == nil && n.Game() != game {
		return nil, fmt.Errorf("the weights in %s are for %v, not %v: use --game %[2]v, or other files",
			path, n.Game(), game)
	}
	return n, err
}

// Save writes weights whole or not at all.
func Save(n *network.Network, path string) error {
	return safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(n.Encode())
		return err
	})
}
