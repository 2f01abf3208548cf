//go:build !race

// These tests only compute, so the race detector would take minutes to find nothing.

package grade

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/foothold/eval"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

var seeds = flag.Uint64("seeds", 2, "how many seeds to grade the test bots with, in each game")

var exams sync.Map

// examFor makes each exam once.
func examFor(t *testing.T, config Config) *Exam {
	t.Helper()
	if testing.Short() {
		t.Skip("an exam takes seconds to make")
	}
	made, _ := exams.LoadOrStore(config.Key(), sync.OnceValues(func() (*Exam, error) { return NewExam(t.Context(), config) }))
	exam, err := made.(func() (*Exam, error))()
	if err != nil {
		t.Fatal(err)
	}
	return exam
}

func inEveryExam(t *testing.T, seeds uint64, test func(*testing.T, *Exam)) {
	for _, game := range position.Games() {
		for seed := range seeds {
			t.Run(fmt.Sprint(game, "-", seed+1), func(t *testing.T) {
				t.Parallel()
				config := DefaultConfig(position.New(game))
				config.Seed = seed + 1
				test(t, examFor(t, config))
			})
		}
	}
}

func TestACorrectSearchNeverFails(t *testing.T) {
	inEveryExam(t, *seeds, func(t *testing.T, e *Exam) { passAll(t, e, correctBots) })
}

func TestACorrectSearchPassesOnOtherBoardsDepthsAndFormulas(t *testing.T) {
	for i, c := range []struct {
		game        position.Game
		size, depth int
		strategy    search.Strategy
	}{
		{position.Cotanak, 4, 5, search.Hard}, {position.Cotanak, 5, 1, search.Grabber}, {position.Cotanak, 8, 3, search.Weighted},
		{position.Towers, 4, 6, search.Limiter}, {position.Towers, 5, 2, search.Globalist}, {position.Towers, 6, 3, search.Weighted},
		{position.Towers, 7, 4, search.Grabber},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			start, _ := position.Start(c.game, c.size)
			config := DefaultConfig(start)
			config.Strategy, config.Depth, config.Positions, config.Seed = c.strategy, c.depth, 20, uint64(i)
			config.Weights = eval.Weights{Territory: -4, Mobility: 30, Connectivity: 7, Expansion: 2}
			e := examFor(t, config)
			passAll(t, e, correctBots[:11])
			if step := sit(e, habits{mute: true}, "one ply deep").take(searchStep); step.Status != check.Fault {
				t.Errorf("a search that is too deep passes: %s", step.Text())
			}
		})
	}
}

// brokenBots are bugs, with a part of the name that each must be given, or none where the grader has no model of it and must say so.
var brokenBots = []struct {
	bug, named string
	minMax     bool
}{
	{"one ply short", "too few", false},
	{"one ply deep", "too many", true},
	{"always depth 2", "ignored", false},
	{"scores for Red", "wrong side's view", true},
	{"scores for the mover", "wrong side's view", true},
	{"a pass ends the game", "pass taken for the end", false},
	{"a pass is a leaf", "pass taken for the end", true},
	{"a pass is free", "not counted as a ply", false},
	{"no minus after a pass", "after a pass", false},
	{"no end score", "scored by the formula", true},
	{"depth tested first", "at the last ply", false},
	{"end scored for the mover", "finished game scored from the wrong side", true},
	{"a win is a loss", "finished game scored from the wrong side", false},
	{"a win has no margin", "given the wrong score", false},
	{"the end is its margin", "given the wrong score", false},
	{"a draw is a loss", "a draw", true},
	{"cells alone", "cells alone", false},
	{"own placements only", "one side's placements", true},
	{"a pass is a placement", "counted as a placement", false},
	{"the opponent helps", "opponent maximises", true},
	{"best starts at 0", "starts too high", false},
	{"infinity is 1000", "starts too high", false},
	{"misses the last move", "never searched", false},
	{"not swapped", "window", false},
	{"not negated", "window", false},
	{"half negated", "window", false},
	{"window unchanged", "window", false},
	{"cuts at alpha", "wrong bound", false},
	{"min cuts at beta", "wrong bound", true},
	{"cuts early", "too early", false},
	{"breaks before it updates", "returns the wrong value", false},
	{"bounds tie at the root", "tie at the root", false},
	{"no minus", "not negated", false},
	{"never searches again", "never searched again", false},
	{"futility", "", false},
	{"null move", "", false},
	{"halves the margin", "", false},
	{"counts its own cells", "", false},
	{"likes the a-file", "", false},
	{"reduces late moves", "", false},
	{"extends the last ply", "", true},
}

func TestABrokenSearchIsCaughtByItsMovesAlone(t *testing.T) {
	inEveryExam(t, *seeds, func(t *testing.T, e *Exam) {
		for _, b := range brokenBots {
			if b.bug == "never searches again" {
				continue // It is harmless where the first move tried is the best.
			}
			for _, h := range []habits{{}, {order: "reading", failHard: true}, {order: "random"}, {order: "best", deepens: true}, {order: "reversed"}} {
				h.minMax, h.mute = b.minMax, true
				answers := sit(e, h, b.bug).askAll(e.searches, wrongMove)
				if !slices.ContainsFunc(answers, isWrong) {
					t.Errorf("%q is not caught in the order %q", b.bug, h.order)
				}
			}
		}
	})
}

// With this seed, chance alone gives no draw that changes a move.
func TestAMisjudgedDrawIsCaughtWhereDrawsAreScarce(t *testing.T) {
	t.Parallel()
	config := DefaultConfig(position.New(position.Towers))
	config.Seed = 6
	e := examFor(t, config)
	if answers := sit(e, habits{minMax: true, mute: true}, "a draw is a loss").askAll(e.searches, wrongMove); !slices.ContainsFunc(answers, isWrong) {
		t.Error("it is not caught")
	}
}

func TestABugThatSeldomChangesAMoveIsCaughtInAPlainSearch(t *testing.T) {
	inEveryExam(t, *seeds, func(t *testing.T, e *Exam) {
		for bug, ties := range map[string]string{"window unchanged by a pass": "", "bounds stored as values": "last"} {
			if answers := sit(e, habits{ties: ties, mute: true}, bug).askAll(e.searches, wrongMove); !slices.ContainsFunc(answers, isWrong) {
				t.Errorf("%q is not caught", bug)
			}
		}
	})
}

func TestAHardBugIsNamedRightlyOrNotAtAll(t *testing.T) {
	e := usualExam(t)
	for bug, named := range map[string]string{
		"undo forgets a capture": "", "the key lacks the colours": "",
		"the key lacks the mover": "lacks the mover", "the key lacks the depth": "table that ignores the depth", "never searches again": "searched again",
	} {
		for _, h := range []habits{{mute: true, deepens: true}, {score: "%.0f", deepens: true}, {score: "%.0f", deepens: true, order: "random"}} {
			step := sit(e, h, bug).take(searchStep)
			right := named != "" && strings.Contains(step.Bug, named) || step.Bug == "" && slices.Contains(step.Hints, unknownBug)
			if step.Status != check.Fault || !right {
				t.Errorf("%q with %+v: %s", bug, h, step.Text())
			}
		}
	}
}

func TestTheEndgameDoesNotGuessAtABugThatSearchCouldNotName(t *testing.T) {
	for _, bug := range []string{"undo forgets a capture", "the key lacks the colours"} {
		s := sit(usualExam(t), habits{score: "%.0f", deepens: true}, bug)
		search, endgame := s.take(searchStep), s.take(endgameStep)
		if endgame.Status != check.Fault || endgame.Bug != "" || !slices.Equal(endgame.Hints, search.Hints) {
			t.Errorf("%q:\n%s%s", bug, search.Text(), endgame.Text())
		}
	}
	alone := sit(usualExam(t), habits{deepens: true}, "undo forgets a capture").take(endgameStep)
	if !slices.Contains(alone.Hints, unknownBug) || strings.Contains(alone.Text(), "never wrong below") {
		t.Errorf("it was asked about one depth alone: %s", alone.Text())
	}
}

func TestABotThatPlaysItsFirstMoveIsToldSoBeforeAnyWordOfCuts(t *testing.T) {
	for _, order := range []string{"", "reading", "reversed"} {
		step := sit(usualExam(t), habits{order: order}, "plays its first move").take(searchStep)
		if !strings.HasPrefix(step.Bug, "it always plays the first move") {
			t.Errorf("%q: %s", order, step.Text())
		}
	}
}

func TestABugIsNamedFromItsMovesAlone(t *testing.T) {
	inEveryExam(t, max(1, *seeds/4), func(t *testing.T, e *Exam) {
		for _, b := range brokenBots {
			step := sit(e, habits{minMax: b.minMax, mute: true}, b.bug).take(searchStep)
			if step.Status != check.Fault || !strings.Contains(step.Bug, b.named) || b.named == "" && !slices.Contains(step.Hints, unknownBug) {
				t.Errorf("%q is called %q, want %q: %s", b.bug, step.Bug, b.named, step.Message)
			}
		}
	})
}
