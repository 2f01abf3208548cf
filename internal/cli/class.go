package cli

import (
	"cmp"
	"fmt"
	"time"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/class"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// classMoveTime is short enough for thirty students' round robin to take minutes on two cores.
const classMoveTime = 25 * time.Millisecond

type classCommand struct {
	Submissions string     `arg:"" help:"A zip or a folder, from Moodle, Canvas or GitHub Classroom or made by hand, or one student's own."`
	Out         string     `default:"class-results" placeholder:"FOLDER" help:"Where the grades, the pages and the finished work are kept. Without it, class-results."`
	Roster      string     `placeholder:"FILE" help:"The platform's gradebook, as CSV: it gives real names and IDs, and shows who sent nothing."`
	Aliases     bool       `help:"Show aliases for the students' names, wherever a classmate could read them."`
	Redo        []string   `placeholder:"NAME" sep:"none" help:"Build, grade and play this student again, though nothing has changed. May be repeated."`
	Seed        uint64     `default:"1" help:"Fixes the grader's positions, the openings, the draw and the players' seeds."`
	JSON        bool       `name:"json" help:"Print the result as one JSON object."`
	Board       boardFlags `embed:""`
	encodingFlag

	NoSandbox bool     `group:"Bots" help:"Run the students' code with no protection. It can then do whatever you can."`
	Share     []string `group:"Bots" placeholder:"PATH" sep:"none" help:"A file or folder that all builds and bots may read, such as a library. May be repeated."`
	BuildTime string   `group:"Bots" default:"2m" help:"The longest that a build may take."`
	Memory    int      `group:"Bots" default:"512" help:"Cap each bot's memory, its children's included, in MiB."`
	Option    []string `group:"Bots" placeholder:"NAME=VALUE" sep:"none" help:"An engine option for every player. May be repeated."`
	BareFEN   bool     `group:"Bots" name:"fen" help:"Send every bot a bare FEN instead of a move list."`
	Grace     string   `group:"Bots" default:"100ms" help:"How far a move may overrun its movetime, or a clock go below zero."`
	Deadline  string   `group:"Bots" default:"5s" help:"The wait for a reply that no time limit binds."`
	Startup   string   `group:"Bots" default:"10s" help:"The wait for a bot to start, which is off the clock."`
	NoPause   bool     `group:"Bots" help:"Let bots run when it is not their turn."`
	NoPin     bool     `group:"Bots" help:"Let bots use any core, instead of keeping each game to its own."`

	Formula      formulaFlags `embed:""`
	GradeDepth   *int         `group:"Grading" placeholder:"N" help:"The deepest search to ask for. It is --depth of foothold grade."`
	Positions    *int         `group:"Grading" placeholder:"N" help:"How many positions the search step asks about."`
	Skip         []string     `group:"Grading" placeholder:"STEP" help:"Steps to leave out: rules, search, pruning, endgame, accuracy."`
	AccuracyTime string       `group:"Grading" placeholder:"MS" help:"The time for a move in the accuracy step."`

	TC          string       `group:"Tournament" name:"tc" placeholder:"10+0.1" help:"A clock: seconds for the game, and seconds added after each move."`
	Movetime    string       `group:"Tournament" placeholder:"MS" help:"The time for a move. With no limit given, it is 25 ms."`
	Depth       string       `group:"Tournament" placeholder:"N" help:"Plies to search in the games."`
	Nodes       string       `group:"Tournament" placeholder:"N" help:"Nodes to search in the games."`
	Games       int          `group:"Tournament" default:"2" help:"Games for each pairing, an even number."`
	Yardstick   []string     `group:"Tournament" placeholder:"STRATEGY" sep:"none" help:"A built-in player that every student meets. May be repeated. Without it: easy, medium and hard."`
	Anchor      string       `group:"Tournament" placeholder:"NAME" help:"The yardstick rated 0. Without it, the middle one."`
	Tournament  match.Format `group:"Tournament" enum:"round-robin,gauntlet,swiss" default:"round-robin" help:"How the students meet each other: round-robin, swiss, or gauntlet for not at all."`
	Opponents   int          `group:"Tournament" default:"32" help:"In a round robin of a larger class, each student meets about so many classmates."`
	Rounds      int          `group:"Tournament" placeholder:"N" help:"A Swiss's rounds. Without it, enough for the class."`
	Openings    string       `group:"Tournament" placeholder:"FILE" help:"Openings, one a line: a FEN or moves. Without it, random ones."`
	Plies       int          `group:"Tournament" default:"4" help:"The length of random openings."`
	ExtraPlies  int          `group:"Tournament" placeholder:"N" help:"Continue each of the --openings by N random plies."`
	Shard       string       `group:"Tournament" placeholder:"I/N" help:"Do only slice I of N of the work. A last run without it writes the results."`
	Concurrency int          `group:"Tournament" placeholder:"N" help:"Builds, gradings or games at once. Without it, one for each core."`
}

func (classCommand) Help() string {
	return `A student's bot is run.sh if there is one, after build.sh. Otherwise it is the only program in Python, Java, C, C++, JavaScript or Go, or among several the one named bot or main.

Each bot is built and run in a sandbox, graded as by "foothold grade", and entered in a tournament as by "foothold match". A broken submission stops nothing. Run the same command again after a resubmission or an interruption, and it does only what is new.

Examples:

  foothold class download.zip --out results --roster gradebook.csv
  foothold class repositories --out ladder --game towers --aliases
  foothold class my-submission.zip`
}

func (c classCommand) Run(s streams) error {
	config, err := c.config(s.Notice)
	if err != nil {
		return err
	}
	ctx, stop := s.interruptible()
	defer stop()
	result, err := class.Run(ctx, config, s)
	if err != nil {
		return err
	}
	if c.JSON {
		return writeIndented(s.out, result)
	}
	return result.WriteText(s.out)
}

func (c classCommand) config(notice func(string)) (config class.Config, err error) {
	config = class.Config{
		Submissions: c.Submissions, Out: c.Out, Encoding: c.encoding(), Aliases: c.Aliases, Redo: c.Redo,
		NoSandbox: c.NoSandbox, Shared: c.Share, BareFEN: c.BareFEN, Opponents: c.Opponents,
	}
	if config.Match, err = c.tournament().config(notice); err != nil {
		return config, err
	}
	config.Match.Limit, config.Match.Logs = cmp.Or(config.Match.Limit, player.Limit{MoveTime: classMoveTime}), ""
	if config.Exam, err = c.exam().config(config.Match.Start); err != nil {
		return config, usageError{err}
	}
	if config.BuildTime, err = player.ParseTime(c.BuildTime, time.Second); err != nil {
		return config, usageError{fmt.Errorf("--build-time: %w", err)}
	}
	if err := config.Validate(); err != nil {
		return config, usageError{err}
	}
	if c.Roster != "" {
		config.Gradebook, err = roster.ReadGradebook(c.Roster, c.encoding())
	}
	return config, err
}

// tournament gives the flags to the match command, so that both read them alike.
func (c classCommand) tournament() matchCommand {
	if len(c.Yardstick) == 0 {
		c.Yardstick = []string{"easy", "medium", "hard"}
	}
	return matchCommand{
		Players: c.Yardstick, Board: c.Board, encodingFlag: c.encodingFlag, Option: c.Option, Memory: c.Memory, NoPause: c.NoPause, NoPin: c.NoPin,
		TC: c.TC, Movetime: c.Movetime, Depth: c.Depth, Nodes: c.Nodes, Grace: c.Grace, Deadline: c.Deadline, Startup: c.Startup,
		Games: &c.Games, Tournament: c.Tournament, Rounds: c.Rounds, Openings: c.Openings, Plies: c.Plies, ExtraPlies: c.ExtraPlies,
		Seed: c.Seed, Shard: c.Shard, Concurrency: c.Concurrency, Anchor: c.Anchor,
	}
}

// exam does the same for the grade command, whose defaults it keeps.
func (c classCommand) exam() examFlags {
	usual := grade.DefaultConfig(position.Position{})
	return examFlags{
		Formula: c.Formula, Depth: *cmp.Or(c.GradeDepth, &usual.Depth), Positions: *cmp.Or(c.Positions, &usual.Positions),
		Seed: c.Seed, Skip: c.Skip, AccuracyTime: cmp.Or(c.AccuracyTime, usual.MoveTime.String()),
	}
}
