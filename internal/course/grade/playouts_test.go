//go:build !race

package grade

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

func inEveryPlayoutExam(t *testing.T, test func(*testing.T, *Exam)) {
	for _, game := range position.Games() {
		for seed := range max(1, *seeds/4) {
			t.Run(game.String(), func(t *testing.T) {
				t.Parallel()
				config := DefaultConfig(position.New(game))
				config.Method, config.Seed = MonteCarlo, seed+1
				test(t, examFor(t, config))
			})
		}
	}
}

func gamble(e *Exam, g gambler, step string) Step {
	g.random = rand.New(rand.NewPCG(e.config.Seed, 7))
	return (&sitting{Exam: e, bot: &g}).take(step)
}

func TestACorrectMonteCarloSearchPasses(t *testing.T) {
	inEveryPlayoutExam(t, func(t *testing.T, e *Exam) {
		for _, g := range []gambler{
			{c: 1.41},
			{c: 0.5, loss: -1},
			{c: 0.5, loss: -1, bestMean: true, popsLast: true},
			{c: 2, doubled: true, allAtOnce: true},
			{c: 2, bestMean: true, allAtOnce: true},
			{c: 0.5, loss: -1, allAtOnce: true, playouts: "captures"},
			{c: 1, playouts: "mobile"},
			{c: 0.5, loss: -1, playouts: "mobile", bestMean: true},
		} {
			if step := gamble(e, g, searchStep); step.Score != 1 || !strings.Contains(step.Message, "once in 10000") {
				t.Errorf("%+v: %s", g, step.Text())
			}
		}
	})
}

func TestABrokenMonteCarloSearchIsCaughtAndNamed(t *testing.T) {
	inEveryPlayoutExam(t, func(t *testing.T, e *Exam) {
		for bug, named := range map[string]string{
			"always its own reward": "no change of side", "the reward never turns": "no change of side",
			"the reward is the mover's": "wrong side", "the reward is the last mover's": "wrong side",
			"no exploration": "no exploration", "a pass ends the playout": "at a pass", "a pass ends the game": "at a pass",
			"selects the first child": "first child", "plays the first child": "first child",
			"plays the highest bound": "highest upper bound", "plays the least visited": "worst move",
			"no playout": "no playout", "the bonus is subtracted": "another formula", "plays at random": "",
			"a draw is a win": "a draw", "a draw is Red's": "a draw", "the log is of its own visits": "another formula",
			"the last move is never tried": "",
		} {
			names := 0
			for _, g := range []gambler{{c: 1.41}, {c: 1.41, loss: -1, popsLast: true}} {
				g.bug = bug
				step := gamble(e, g, searchStep)
				if step.Bug != "" {
					names++
				}
				right := named != "" && strings.Contains(step.Bug, named) || step.Bug == "" && slices.Contains(step.Hints, unknownBug)
				if step.Status != check.Fault || !right {
					t.Errorf("%+v: %s", g, step.Text())
				}
			}
			if named != "" && names == 0 {
				t.Errorf("%q is never named", bug)
			}
		}
	})
}

func TestAMonteCarloSearchIsToldWhichMethodToAskFor(t *testing.T) {
	inEveryExam(t, 1, func(t *testing.T, e *Exam) {
		for _, name := range []string{searchStep, pruningStep} {
			step := gamble(e, gambler{c: 1.41}, name)
			if !strings.Contains(step.Bug, "Monte Carlo") || !strings.Contains(step.Text(), "--method mcts") || strings.Contains(step.Text(), "α") {
				t.Error(step.Text())
			}
		}
	})
}

func TestThePassMarkFollowsPoissonsLaw(t *testing.T) {
	// With a mean of 1, more than 5 comes once in 1,683 and more than 6 once in 12,013.
	if got := []int{allowedMisses(1), allowedMisses(1e-5)}; !slices.Equal(got, []int{6, 0}) {
		t.Errorf("got %v", got)
	}
}
