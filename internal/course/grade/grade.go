// Package grade judges a bot's search by what every correct search must agree on, and names its likely bug.
//
// It holds a model of each usual bug. The models choose the positions, so that a bug changes the
// move, and afterwards the model that best foretells a bot's answers gives the bug its name.
package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	rulesStep     = "rules"
	searchStep    = "search"
	pruningStep   = "pruning"
	endgameStep   = "endgame"
	deepeningStep = "deepening"
	accuracyStep  = "accuracy"
)

// StepNames lists the steps of every method, in the order that they run.
func StepNames() []string {
	return []string{rulesStep, searchStep, pruningStep, endgameStep, deepeningStep, accuracyStep}
}

var errInterrupted = errors.New("the grading was interrupted")

// Exam is the positions that every bot is asked about, with their answers. It may grade many bots at once.
type Exam struct {
	config   Config
	formula  search.Formula
	searches []question
	prunings []pruningQuestion
	endgames []question
	steady   []steadyQuestion
	playouts playoutExam
	solved   []solved.Position
	// unfit says, by step, why it has nothing to ask on this board.
	unfit map[string]string

	// These only explain a fault, so they are made when the first bot needs them.
	traps     func() []question
	forecasts func() []forecast
}

// NewExam chooses the positions. The same config gives the same ones.
func NewExam(ctx context.Context, config Config) (*Exam, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	formula, err := config.Strategy.Formula(config.Weights)
	if err != nil {
		return nil, err
	}
	e := &Exam{config: config, formula: formula, unfit: map[string]string{}}
	e.traps, e.forecasts = sync.OnceValue(e.chooseTraps), sync.OnceValue(e.forecastPlayouts)
	for _, step := range config.Steps() {
		unfit, err := e.choose(ctx, step)
		switch {
		case ctx.Err() != nil:
			return nil, errInterrupted
		case err != nil:
			return nil, &player.RefereeError{Err: err, Shortage: true}
		case unfit == "":
		case config.Marks[step] > 0:
			return nil, fmt.Errorf("--marks gives marks for %s, which has nothing to ask: %s", step, unfit)
		default:
			e.unfit[step] = unfit
		}
	}
	return e, nil
}

// choose finds a step's positions, or says why there are none. An error is that the solver has no memory.
func (e *Exam) choose(ctx context.Context, step string) (unfit string, err error) {
	var enough bool
	switch {
	case step == rulesStep:
		return "", nil
	case step == searchStep && e.config.Method == MonteCarlo:
		e.playouts, err = e.choosePlayouts(ctx)
		enough, unfit = len(e.playouts.questions) >= 2*questionsPerBug,
			"this board has too few positions that tell a broken search"
	case step == searchStep:
		e.searches = e.chooseSearches(ctx)
		enough, unfit = len(e.searches) > 0, "by this formula no move is better than another"
	case step == pruningStep:
		e.prunings = e.choosePrunings()
		enough, unfit = len(e.prunings) > 0, "this board has no search that is large enough to show pruning"
	case step == endgameStep:
		e.endgames = e.chooseEndgames()
		enough, unfit = len(e.endgames) > 0,
			fmt.Sprintf("no game that ends within depth %d has a win or a draw to lose", e.config.Depth)
	case step == deepeningStep:
		e.steady = e.chooseSteady(ctx)
		enough, unfit = len(e.steady) >= deepeningPositions/3, "too few positions have one best move at every depth"
	case step == accuracyStep:
		e.solved, err = e.chooseSolved(ctx)
		enough, unfit = len(e.solved) > 0, "no position was found in which a move loses cells"
	}
	if enough {
		return "", err
	}
	return unfit, err
}

// examinee is a bot that can be asked about positions, as through a [check.Interview].
type examinee interface {
	Ask(position.Position, player.Limit) check.Reply
	Close()
}

// sitting is one bot taking the exam.
type sitting struct {
	*Exam
	bot examinee
	// searched is the search step's answers, which help to explain a later fault.
	searched []answer
	// unknown is what to try next, once the search step has found a bug that no model foretells.
	unknown []string
	// repeated counts the wrong answers in a row that a fresh process has repeated, and cleared all that none has.
	repeated, cleared int
}

// Grade takes a bot through every step, and tells progress, which may be nil, of each as it ends.
// The exam sets the launch's Start. A faulty bot is a result, in which each step is worth 1: see [Result.Weighted].
// An error is that ctx has ended, or a [*player.RefereeError]: the machine's trouble is never a score.
func (e *Exam) Grade(ctx context.Context, launch player.Config, progress func(Step)) (*Result, error) {
	c := e.config
	launch.Start, launch.Options = c.Start, slices.Concat(c.options(), launch.Options)
	result := &Result{Version: Version, Method: c.Method, Strategy: c.options()[0].Value, Depth: c.Depth, Seed: c.Seed}
	result.Command, result.Game, result.Size = launch.Command, c.Start.Game(), c.Start.Size()
	interview := check.NewInterview(ctx, launch)
	s := &sitting{Exam: e, bot: interview}
	for _, name := range c.listed() {
		var step Step
		var err error
		switch {
		case !c.asks(name):
			step = notApplicable("Left out, as asked.")
		case e.unfit[name] != "":
			step = notApplicable("There is nothing to ask: " + e.unfit[name] + ".")
		case name == rulesStep:
			step, result.Check, err = gradeRules(ctx, launch)
		case result.Check != nil && result.Check.Steps[0].Status == check.Fault:
			step = stepf(check.Skipped, 0, "Mend rules first.")
		default:
			step, err = s.take(name), interview.Err()
		}
		if ctx.Err() != nil {
			return nil, errInterrupted
		}
		if err != nil {
			return nil, err
		}
		step.Step = name
		result.add(step)
		if progress != nil {
			progress(step)
		}
	}
	return result, nil
}

// take runs a step on a newly launched bot, so that nothing that it has stored carries over.
func (s *sitting) take(name string) Step {
	defer s.bot.Close()
	s.repeated, s.cleared = 0, 0
	if name == searchStep && s.config.Method == MonteCarlo {
		return s.gradePlayouts()
	}
	return map[string]func() Step{
		searchStep: s.gradeSearch, pruningStep: s.gradePruning, endgameStep: s.gradeEndgame,
		deepeningStep: s.gradeDeepening, accuracyStep: s.gradeAccuracy,
	}[name]()
}
