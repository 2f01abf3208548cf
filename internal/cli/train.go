package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/foothold/eval/network"
	"example.com/foothold/internal/train"
	"example.com/foothold/position"
)

type trainCommand struct {
	Course courseCommand   `cmd:"" default:"withargs" help:"Train generations in a folder. This word may be left out."`
	Play   selfPlayCommand `cmd:"" help:"Only play games, as on another machine."`
	Fit    fitCommand      `cmd:"" help:"Only fit weights to files of games."`
}

func (*trainCommand) Help() string {
	return `Each generation plays games with the last one's weights, fits new weights to them, and reports its error on held-out games and its gain in a match. After an interruption, the same command goes on. The same flags give the same weights, and "foothold train course --help" lists them.

Examples:

    foothold train mine --generations 3 --games 2000
    foothold train theirs --game cotanak --generations 3 --games 2000
    foothold --game towers --eval-file mine/03.weights
    foothold train play mine/04-laptop.games --eval-file mine/03.weights --seed 7
    foothold train fit joined.weights a.games b.games`
}

type selfPlayFlags struct {
	Games     int  `default:"5000" placeholder:"N" help:"Games of self-play, in each generation (${default})."`
	Depth     int  `default:"3" placeholder:"N" help:"Plies of search behind a label (${default})."`
	ExactFrom *int `placeholder:"N" help:"The solver labels positions with at most so many empty cells (33), or in Çotanak so many that both sides can reach (18)."`
	threadsFlag
}

func (f selfPlayFlags) selfPlay(start startFlags) (train.SelfPlay, error) {
	exactFrom, mostExact := train.ExactFrom(start.Game)
	if f.ExactFrom != nil {
		exactFrom = *f.ExactFrom
	}
	play := train.SelfPlay{Seed: start.Seed, Games: f.Games, Depth: f.Depth, ExactFrom: exactFrom, Threads: f.threads()}
	return play, cmp.Or(
		within("--games", f.Games, 1, train.MaxGames), within("--depth", f.Depth, 1, train.MaxDepth),
		within("--exact-from", exactFrom, 0, mostExact))
}

type fitFlags struct {
	Epochs     int     `default:"2" placeholder:"N" help:"How many times each position is learned from (${default})."`
	Rate       float64 `default:"0.002" placeholder:"X" help:"The learning rate at its highest (${default})."`
	Hindsight  float64 `default:"0.8" placeholder:"X" help:"How much of a searched label comes from how the game went on (${default})."`
	MoveWeight float64 `default:"0.05" placeholder:"X" help:"How much guessing the best move counts beside guessing the margin (${default})."`
}

func (f fitFlags) fit(seed uint64) (train.Fit, error) {
	return train.Fit{Seed: seed, Epochs: f.Epochs, Rate: f.Rate, Hindsight: f.Hindsight, MoveWeight: f.MoveWeight}, cmp.Or(
		within("--epochs", f.Epochs, 1, 1000), within("--rate", f.Rate, 1e-6, 0.1),
		within("--hindsight", f.Hindsight, 0, 1), within("--move-weight", f.MoveWeight, 0, 10))
}

type startFlags struct {
	Game     position.Game `default:"towers" placeholder:"NAME" help:"The game to learn: cotanak or towers (${default})."`
	Seed     uint64        `default:"1" placeholder:"N" help:"Fixes all that is random (${default})."`
	EvalFile string        `placeholder:"FILE" help:"The weights to start from, or \"built-in\". Without it, random ones."`
}

func (f startFlags) start() (*network.Network, error) {
	switch f.EvalFile {
	case "":
		return train.Untrained(f.Game, f.Seed), nil
	case "built-in":
		return network.BuiltIn(f.Game), nil
	}
	return train.Load(f.Game, f.EvalFile)
}

type courseCommand struct {
	Folder      string `arg:"" help:"Where the games and weights are kept."`
	Generations int    `default:"4" placeholder:"N" help:"Go on until the folder holds so many (${default})."`
	Window      int    `default:"2" placeholder:"N" help:"Fit the games of so many of the latest generations (${default})."`
	Pairs       int    `default:"500" placeholder:"N" help:"Pairs of games against the generation before (${default})."`

	Play  selfPlayFlags `embed:""`
	Fit   fitFlags      `embed:""`
	Start startFlags    `embed:""`
}

func (*courseCommand) Help() string { return (*trainCommand)(nil).Help() }

func (c *courseCommand) Run(s streams) error {
	const mostGenerations = 999
	play, playErr := c.Play.selfPlay(c.Start)
	fit, fitErr := c.Fit.fit(c.Start.Seed)
	if err := cmp.Or(playErr, fitErr, within("--generations", c.Generations, 1, mostGenerations),
		within("--window", c.Window, 1, mostGenerations), within("--pairs", c.Pairs, 2, train.MaxGames)); err != nil {
		return err
	}
	course := train.Course{
		Folder: c.Folder, Generations: c.Generations, Window: c.Window,
		Play: play, Fit: fit, Match: train.Match{Seed: c.Start.Seed, Pairs: c.Pairs, Threads: play.Threads},
	}
	return runTraining(s, c.Start, func(ctx context.Context, start *network.Network, display *trainDisplay) error {
		return course.Run(ctx, start, display)
	})
}

type selfPlayCommand struct {
	File  string        `arg:"" help:"The file of games to make, or to go on with."`
	Play  selfPlayFlags `embed:""`
	Start startFlags    `embed:""`
}

func (c *selfPlayCommand) Run(s streams) error {
	play, err := c.Play.selfPlay(c.Start)
	if err != nil {
		return err
	}
	return runTraining(s, c.Start, func(ctx context.Context, start *network.Network, display *trainDisplay) error {
		if err := play.Run(ctx, start, c.File, display.Begin("playing")); err != nil {
			return err
		}
		fmt.Fprintf(s.out, "%s holds the %d games.\n", c.File, play.Games)
		return nil
	})
}

type fitCommand struct {
	Weights   string     `arg:"" help:"The file of weights to make."`
	Games     []string   `arg:"" help:"Files of games, from any machines."`
	Overwrite bool       `help:"Replace the file of weights."`
	Fit       fitFlags   `embed:""`
	Start     startFlags `embed:""`
}

func (c *fitCommand) Run(s streams) error {
	fit, err := c.Fit.fit(c.Start.Seed)
	if err := cmp.Or(err, checkReplace(c.Weights, c.Overwrite)); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Dir(c.Weights)); err != nil {
		return fmt.Errorf("cannot save %s: %w", c.Weights, err)
	}
	return runTraining(s, c.Start, func(ctx context.Context, start *network.Network, display *trainDisplay) error {
		games, err := train.ReadGames(ctx, c.Games...)
		if err != nil {
			return err
		}
		fitted, err := fit.Run(ctx, start, games, display.Begin("fitting"))
		if err == nil {
			err = train.Save(fitted.Network, c.Weights)
		}
		if err == nil {
			display.fitted(c.Weights, fitted)
		}
		return err
	})
}

func runTraining(s streams, from startFlags, work func(context.Context, *network.Network, *trainDisplay) error) error {
	start, err := from.start()
	if err != nil {
		return err
	}
	ctx, stop := s.interruptible()
	defer stop()
	display := &trainDisplay{streams: s}
	if err = work(ctx, start, display); errors.Is(err, context.Canceled) {
		return errors.New("interrupted: the finished games and generations are saved, and the same command goes on from them")
	}
	return err
}
