//go:build !race

package grade

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/internal/analysis/tree"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// scripted is a bot that answers as a function does.
type scripted func(position.Position, player.Limit) check.Reply

func (s scripted) Ask(p position.Position, limit player.Limit) check.Reply { return s(p, limit) }
func (scripted) Close()                                                    {}

func usualExam(t *testing.T) *Exam { return examFor(t, DefaultConfig(position.New(position.Cotanak))) }

func TestTheRightAnswersAreTheTextbookSearchs(t *testing.T) {
	inEveryExam(t, 1, func(t *testing.T, e *Exam) {
		textbook := func(q question, noPruning bool) tree.Result {
			settings := tree.Settings{Strategy: e.config.Strategy, Weights: e.config.Weights, Depth: q.depth, Method: tree.Method{NoPruning: noPruning}}
			result, err := tree.Search(t.Context(), q.Position, settings, tree.Drawing{})
			if err != nil {
				t.Fatal(err)
			}
			return result
		}
		for _, q := range e.searches {
			if want := textbook(q, true); q.right.score != want.Value || !q.right.moves.Has(want.Move) || q.size.nodes != int(want.Nodes) {
				t.Errorf("%v at depth %d: got %+v in %d nodes, want %+v", q.Position, q.depth, q.right, q.size.nodes, want)
			}
		}
		for _, q := range e.prunings {
			if want := textbook(q.question, false); q.textbook != int(want.Nodes) {
				t.Errorf("%v: got %d nodes, want %d", q.Position, q.textbook, want.Nodes)
			}
		}
		if got := []int{len(e.searches), len(e.prunings), len(e.endgames), len(e.solved)}; !slices.Equal(got, []int{240, 5, 24, 24}) {
			t.Errorf("the steps have %v positions", got)
		}
	})
}

func TestTheSeedAloneChoosesThePositions(t *testing.T) {
	positions := func(seed uint64, skip ...string) (fens []string) {
		config := DefaultConfig(position.New(position.Towers))
		config.Positions, config.Seed, config.Skip = 6, seed, slices.Concat(skip, []string{pruningStep})
		e, err := NewExam(t.Context(), config)
		if err != nil {
			t.Fatal(err)
		}
		for _, q := range slices.Concat(e.searches, e.endgames) {
			fens = append(fens, q.FEN())
		}
		return fens
	}
	if diff := cmp.Diff(positions(5), positions(5, accuracyStep)); diff != "" || slices.Equal(positions(5), positions(6)) {
		t.Errorf("one seed differs, or two agree:\n%s", diff)
	}
}

func TestThePoorestCorrectAlphaBetaPassesPruning(t *testing.T) {
	passes := func(t *testing.T, e *Exam) {
		for _, h := range []habits{{}, {leavesOnly: true}, {deepens: true}, {leavesOnly: true, deepens: true}} {
			h.order, h.strict, h.ties = "worst", true, "last"
			if step := sit(e, h, "").take(pruningStep); step.Score != 1 {
				t.Errorf("%+v: %s", h, step.Text())
			}
		}
	}
	inEveryExam(t, *seeds, passes)
	for _, game := range position.Games() {
		start, _ := position.Start(game, 5)
		shallow := DefaultConfig(start)
		shallow.Depth, shallow.Seed, shallow.Skip = 3, 8, []string{searchStep, endgameStep, accuracyStep}
		passes(t, examFor(t, shallow))
	}
}

func TestMinimaxFailsPruningHoweverItCounts(t *testing.T) {
	inEveryExam(t, *seeds, func(t *testing.T, e *Exam) {
		for _, h := range []habits{{}, {leavesOnly: true}, {deepens: true}, {leavesOnly: true, deepens: true}} {
			h.noPruning = true
			if step := sit(e, h, "").take(pruningStep); step.Status != check.Fault || !strings.Contains(step.Bug, "no pruning") {
				t.Errorf("%+v: %s", h, step.Text())
			}
		}
		if step := sit(e, habits{minMax: true}, "min updates alpha").take(pruningStep); step.Status != check.Fault {
			t.Errorf("a β that is never lowered passes: %s", step.Text())
		}
	})
}

func TestTheEndgameTakesAnyEvaluationButNoBlindness(t *testing.T) {
	inEveryExam(t, *seeds, func(t *testing.T, e *Exam) {
		for bug, want := range map[string]check.Status{
			"cells alone": check.OK, "likes the a-file": check.OK, "a win has no margin": check.OK,
			"always depth 2": check.Fault, "a win is a loss": check.Fault, "the opponent helps": check.Fault,
		} {
			if step := sit(e, habits{minMax: true, score: "%.0f"}, bug).take(endgameStep); step.Status != want {
				t.Errorf("%q: want %s, got %s", bug, want, step.Text())
			}
		}
	})
}

func TestAWrongScoreIsAFaultThoughTheMovesAreRight(t *testing.T) {
	step := sit(usualExam(t), habits{score: "cp %.0f"}, "prints Red's score").take(searchStep)
	if step.Status != check.Fault || !strings.HasPrefix(step.Bug, "the printed score") || !strings.HasPrefix(step.Message, "Its moves were right") {
		t.Errorf("got %s", step.Text())
	}
	if step := sit(usualExam(t), habits{score: "cp %.0f00"}, "").take(searchStep); step.Status != check.Warning || step.Score != 1 {
		t.Errorf("scores in hundredths get %s", step.Text())
	}
}

func TestAFaultShowsTheSmallestPositionThatFailed(t *testing.T) {
	e := usualExam(t)
	step := sit(e, habits{}, "a pass is free").take(searchStep)
	wrong := slices.DeleteFunc(sit(e, habits{}, "a pass is free").askAll(e.searches, wrongMove), func(a answer) bool { return !a.wrong })
	smallest := slices.MinFunc(wrong, func(a, b answer) int { return a.size.nodes - b.size.nodes })
	if step.FEN != smallest.FEN() || step.Said != smallest.Move.String() || !strings.Contains(step.Tree, step.FEN) ||
		!strings.Contains(step.Right, smallest.right.moves.First().String()) || step.Score != rounded(float64(240-len(wrong))/480) {
		t.Errorf("want %v, got a score of %v and %s", smallest.Position, step.Score, step.Text())
	}
}

func TestInfoLinesAreReadAsBotsPrintThem(t *testing.T) {
	for lines, want := range map[string]info{
		"info depth 1 score cp 3 nodes 4|info depth 2 score cp -7 nodes 20":                  {scores: []float64{-7}, nodes: 20},
		"info score 2.0|info nodes 9|info string score 5 nodes 99":                           {scores: []float64{2}, nodes: 9},
		"info depth 2 score cp 1|info depth 3 score cp 9 lowerbound":                         {},
		"info depth 3 currmove a1 score cp +4|info depth 3 multipv 2 score cp 1 pv b2 a1":    {scores: []float64{4}},
		"info score mate -2|info depth x score none nodes|info score cp NaN nodes +infinity": {scores: []float64{math.Inf(-1)}, badNodes: "+infinity", badScore: "none"},
		"info nodes 1.730 score cp 1,5":                                                      {badNodes: "1.730", badScore: "1,5"},
	} {
		var infos []player.Info
		for line := range strings.SplitSeq(lines, "|") {
			infos = append(infos, player.ReadInfo(line))
		}
		if diff := cmp.Diff(want, sumUp(infos, position.Cell(0, 0)), cmp.AllowUnexported(info{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", lines, diff)
		}
	}
	if won := (info{scores: []float64{math.Inf(1)}}); !won.allows(10001) || won.allows(300) || won.allows(-10001) {
		t.Error("a mate score must stand for a won game, and nothing else")
	}
}

func TestAccuracyRunsFromARandomMoverToPerfectPlay(t *testing.T) {
	e := usualExam(t)
	playing := func(pick func(solved.Position) check.Reply) Step {
		return (&sitting{Exam: e, bot: scripted(func(p position.Position, _ player.Limit) check.Reply {
			return pick(e.solved[slices.IndexFunc(e.solved, func(s solved.Position) bool { return s.Position == p })])
		})}).take(accuracyStep)
	}
	perfect := playing(func(p solved.Position) check.Reply { return check.Reply{Move: p.Moves[0].Move} })
	if perfect.Score != 1 || *perfect.Loss != 0 || len(perfect.Worst) != 0 {
		t.Errorf("perfect play gets %+v", perfect)
	}
	worst := playing(func(p solved.Position) check.Reply {
		return check.Reply{Move: p.Moves[len(p.Moves)-1].Move}
	})
	if worst.Status != check.Warning || worst.Score != 0 || len(worst.Worst) != 3 || float64(worst.Worst[0].Cells) < *worst.Loss {
		t.Errorf("the worst play gets %+v", worst)
	}
	late := playing(func(solved.Position) check.Reply { return check.Reply{Fault: &check.Finding{}, Late: true} })
	if late.Status != check.Warning || late.Score != 0 {
		t.Errorf("a late bot gets %+v", late)
	}
}

func TestABotThatFallsSilentIsAskedNoMore(t *testing.T) {
	asked := 0
	step := (&sitting{Exam: usualExam(t), bot: scripted(func(position.Position, player.Limit) check.Reply {
		asked++
		return check.Reply{Move: position.NoMove, Fault: &check.Finding{Message: "It sent nothing."}, Late: true}
	})}).take(searchStep)
	if asked != 2 || step.Status != check.Fault || step.Score != 0 || step.Said != "It sent nothing." {
		t.Errorf("after %d questions it gets %+v", asked, step)
	}
}

func TestSilenceAboutNodesNeverBeatsHonesty(t *testing.T) {
	for info, want := range map[string]string{"info depth 4": "no nodes", "info nodes 1,730": `"1,730", cannot be read`, "info nodes 1": "does not count"} {
		bot := scripted(func(p position.Position, _ player.Limit) check.Reply {
			return check.Reply{Move: p.Moves()[0], Info: []player.Info{player.ReadInfo(info)}}
		})
		for status, marks := range map[check.Status]Marks{check.Warning: nil, check.Fault: {pruningStep: 15}} {
			e := *usualExam(t)
			e.config.Marks = marks
			step := (&sitting{Exam: &e, bot: bot}).take(pruningStep)
			if step.Status != status || step.Score != 0 || step.MaxScore != 1 || !strings.Contains(step.Message, want) {
				t.Errorf("%q with the marks %q gets %+v", info, marks, step)
			}
		}
	}
}

// forgetful is a correct bot that goes wrong once it has answered a few questions, until it is launched afresh.
type forgetful struct {
	student
	answered int
	wrongly  func(position.Position) check.Reply
}

func (f *forgetful) Close() { f.answered = 0 }

func (f *forgetful) Ask(p position.Position, limit player.Limit) check.Reply {
	f.answered++
	if f.answered%10 > 0 {
		return f.student.Ask(p, limit)
	}
	return f.wrongly(p)
}

func TestAFaultCountsOnlyIfAFreshProcessRepeatsIt(t *testing.T) {
	e := usualExam(t)
	for name, wrongly := range map[string]func(position.Position) check.Reply{
		"move":  func(p position.Position) check.Reply { return check.Reply{Move: p.Moves()[0]} },
		"crash": func(position.Position) check.Reply { return check.Reply{Fault: &check.Finding{}} },
		"score": func(p position.Position) check.Reply {
			return check.Reply{Move: p.Moves()[0], Info: []player.Info{{Score: 77, HasScore: true}}}
		},
	} {
		bot := &forgetful{student: student{habits: habits{score: "%.0f"}, formula: e.formula}, wrongly: wrongly}
		if step := (&sitting{Exam: e, bot: bot}).take(searchStep); step.Status != check.OK || step.Score != 1 {
			t.Errorf("a wrong %s gets %s", name, step.Text())
		}
	}
}

func TestDeepeningWantsTheMoveOfAFinishedDepth(t *testing.T) {
	config := DefaultConfig(position.New(position.Cotanak))
	config.Marks, config.Skip, config.MoveTime = Marks{deepeningStep: 1}, []string{searchStep, pruningStep, endgameStep, accuracyStep}, 2*time.Millisecond
	e := examFor(t, config)
	// The bot's time runs out in depth 4, after half of its moves. At depth 5 it has had more than its time.
	deepening := func(bug string, pick func(finished, abandoned position.Move, s *student, p position.Position) position.Move) Step {
		s := &student{bug: bug, formula: e.formula}
		return (&sitting{Exam: e, bot: scripted(func(p position.Position, limit player.Limit) check.Reply {
			if limit.Depth > 0 {
				reply := s.Ask(p, limit)
				reply.Time = time.Duration(limit.Depth) * config.MoveTime / 4
				return reply
			}
			finished := s.Ask(p, player.Limit{Depth: 3}).Move
			abandoned := s.root(p, p.Moves()[:len(p.Moves())/2], 4, &check.Reply{})
			return check.Reply{Move: pick(finished, abandoned, s, p)}
		})}).take(deepeningStep)
	}
	keeps := func(finished, _ position.Move, _ *student, _ position.Position) position.Move { return finished }
	abandons := func(_, abandoned position.Move, _ *student, _ position.Position) position.Move { return abandoned }
	improves := func(finished, abandoned position.Move, s *student, p position.Position) position.Move {
		return s.root(p, []position.Move{finished, abandoned}, 4, &check.Reply{})
	}
	for _, step := range []Step{deepening("", keeps), deepening("", improves)} {
		if step.Status != check.OK || step.Score != 1 {
			t.Errorf("a correct bot gets %s", step.Text())
		}
	}
	if step := deepening("", abandons); step.Status != check.Fault || step.Score != 0 || !strings.Contains(step.Bug, "abandoned") {
		t.Errorf("the abandoned depth's move gets %s", step.Text())
	}
	if step := deepening("scores for the mover", keeps); step.Status != check.Skipped || step.MaxScore != 1 || step.Bug != "" {
		t.Errorf("a search with another bug gets %s", step.Text())
	}
}

func TestAMissingProgramScoresNothing(t *testing.T) {
	launch := player.Config{Player: player.Player{Command: "./no-such-bot"}}
	result, err := usualExam(t).Grade(t.Context(), launch, nil)
	if err != nil || result.Passed || result.Score != 0 || result.MaxScore != 5 || len(result.With(check.Skipped)) != 4 {
		t.Fatalf("got %+v, %v", result, err)
	}
	if slices.ContainsFunc(result.Gradescope().Tests, func(test GradescopeTest) bool { return test.Status != "failed" }) {
		t.Errorf("Gradescope is told %+v", result.Gradescope())
	}
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if result, err := usualExam(t).Grade(ctx, launch, nil); result != nil || err == nil {
		t.Errorf("an interrupted grading gives %+v, %v", result, err)
	}
}

func TestAConfigOutOfRangeIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Config){
		"depth of 9":        func(c *Config) { c.Depth = 9 },
		"0 positions":       func(c *Config) { c.Positions = 0 },
		`"perft"`:           func(c *Config) { c.Skip = []string{"perft"} },
		"every step":        func(c *Config) { c.Skip = StepNames() },
		"no fixed":          func(c *Config) { c.Strategy = 0 },
		"no method":         func(c *Config) { c.Method = "guess" },
		"takes neither":     func(c *Config) { c.Method, c.Depth = MonteCarlo, 3 },
		"marks for pruning": func(c *Config) { c.Method, c.Marks = MonteCarlo, Marks{pruningStep: 5} },
		"marks for search":  func(c *Config) { c.Skip, c.Marks = []string{searchStep}, Marks{searchStep: 5} },
		"no step any marks": func(c *Config) { c.Marks = Marks{searchStep: 0} },
		"nothing to ask": func(c *Config) {
			c.Depth, c.Marks, c.Skip = 1, Marks{endgameStep: 5}, []string{searchStep, pruningStep}
		},
		"1ms": func(c *Config) { c.MoveTime = 0 },
	} {
		config := DefaultConfig(position.New(position.Cotanak))
		spoil(&config)
		if _, err := NewExam(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
