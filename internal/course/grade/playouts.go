package grade

import (
	"context"
	"fmt"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const (
	// questionsPerBug is the fewest that can tell a broken search from an unlucky one.
	questionsPerBug = 30
	// A question has so many empty cells, which keeps a playout short.
	fewestPlayoutCells, mostPlayoutCells = 5, 11
	// vettings is how often each correct search must win a question, and rehearsals how often it then sits them all.
	vettings, rehearsals = 20, 10
	// huntPlayouts bounds the work of finding one question, in which a draw counts as labelPlayouts.
	huntPlayouts, labelPlayouts = 400_000, 50
	// failingOdds: a correct search fails at most once in so many gradings.
	failingOdds = 10_000
)

// playoutExam is the search step of [MonteCarlo]. A question's right moves are those that win.
type playoutExam struct {
	questions []question
	// allowed is how many of them a bot may miss.
	allowed int
}

// choosePlayouts hunts, for each bug, won positions that it throws away and that no correct search does.
func (e *Exam) choosePlayouts(ctx context.Context) (exam playoutExam, err error) {
	var hunts []*playoutHunt
	var hunting errgroup.Group
	for _, bug := range uctBugs() {
		for _, form := range bug.sought {
			h := &playoutHunt{number: len(hunts), start: e.config.Start, bug: form, fewPlayouts: bug.fewPlayouts}
			h.random = e.random(fmt.Sprint(searchStep, len(hunts)))
			hunts = append(hunts, h)
			hunting.Go(func() error { return h.run(ctx, max(questionsPerBug, e.config.Positions/8)) })
		}
	}
	if err := hunting.Wait(); err != nil {
		return exam, err
	}
	misses := make([]int, len(correctUCTs()))
	for _, h := range hunts {
		exam.questions = append(exam.questions, h.found...)
		for i := range misses {
			misses[i] += h.misses[i]
		}
	}
	slices.SortStableFunc(exam.questions, func(a, b question) int { return a.Empty().Count() - b.Empty().Count() })
	// The mean of the unluckiest correct search is taken two deviations high, and
	// as at least one in a hundred, for the correct searches that have no model.
	most := float64(slices.Max(misses))
	exam.allowed = allowedMisses(max(float64(len(exam.questions))/100, (most+2*math.Sqrt(most)+3)/rehearsals))
	return exam, nil
}

// playoutHunt looks for the questions that catch one form of a bug.
type playoutHunt struct {
	uctTree
	number      int
	start       position.Position
	bug         tweak
	fewPlayouts bool

	found []question
	// misses is each correct search's in the rehearsals. They are counted anew, as the questions were chosen for their
	// luck.
	misses []int
}

// run draws every position afresh. Near copies of one would fail a correct bot together, and spoil the odds.
func (h *playoutHunt) run(ctx context.Context, wanted int) error {
	exact, err := solver.New(1, 1)
	if err != nil {
		return err
	}
	defer exact.Close()
	for ; h.work < (len(h.found)+3)*huntPlayouts && len(h.found) < wanted && ctx.Err() == nil; h.work += labelPlayouts {
		q := question{Position: h.latePosition(), playouts: 200 + 50*h.random.IntN(5), hunt: h.number}
		if h.fewPlayouts {
			q.playouts = 4*q.Placements().Count() + h.random.IntN(30)
		}
		isOpen := q.Placements().Count() >= 3 && max(q.Margin(), -q.Margin()) <= q.Empty().Count()
		if !isOpen || slices.ContainsFunc(h.found, func(other question) bool { return other.Position == q.Position }) {
			continue
		}
		q.right.moves = winningMoves(ctx, exact, q.Position)
		if q.right.moves != 0 && q.right.moves != q.Placements() && h.catches(q) && h.isFair(q) {
			h.found = append(h.found, q)
		}
	}
	for _, u := range correctUCTs() {
		misses := 0
		for range rehearsals {
			misses += count(h.found, func(q question) bool { return h.mayMiss(u, q) })
		}
		h.misses = append(h.misses, misses)
	}
	return nil
}

// winningMoves asks only whether each placement wins, which costs far less than its margin.
func winningMoves(ctx context.Context, exact *solver.Solver, p position.Position) (wins position.Bitboard) {
	if exact.Solve(ctx, p, solver.Request{AtLeast: new(1)}).Lower < 1 {
		return 0
	}
	for move := range p.Placements().Cells() {
		if exact.Solve(ctx, p.Play(move), solver.Request{AtLeast: new(0)}).Upper < 0 {
			wins |= move.Bit()
		}
	}
	return wins
}

func (h *playoutHunt) latePosition() position.Position {
	empty := fewestPlayoutCells + h.random.IntN(mostPlayoutCells-fewestPlayoutCells+1)
	if h.random.IntN(3) > 0 {
		return contested(h.start, empty, h.random)
	}
	p := h.start
	for p.Empty().Count() > empty && !p.Over() {
		p = p.Play(p.Placements().Random(h.random))
	}
	return p
}

// mayMiss runs a search once, and reports whether some way of breaking its last tie would lose the win.
func (t *uctTree) mayMiss(u *uct, q question) bool {
	return t.search(u, q.Position, q.playouts)&^q.right.moves != 0
}

// catches reports whether a bug loses the win one time in three or more, whatever c is.
func (h *playoutHunt) catches(q question) bool {
	const tries = 18
	misses := 0
	for i := range tries {
		if h.mayMiss(newUCT(explores([...]float64{math.Sqrt2, 0.7, 1}[i%3]), h.bug, h.unsteady), q) {
			misses++
		}
		if 3*misses < i+1 {
			return false
		}
	}
	return true
}

func (h *playoutHunt) isFair(q question) bool {
	for round := range vettings {
		vetters := correctUCTs()
		if round%4 > 0 {
			vetters = vetters[:len(vetters)-dearUCTs]
		}
		if slices.ContainsFunc(vetters, func(u *uct) bool { return h.mayMiss(u, q) }) {
			return false
		}
	}
	return true
}

// allowedMisses is the count that rare, independent misses pass once in [failingOdds], by Poisson's law.
func allowedMisses(expected float64) (allowed int) {
	chance := math.Exp(-expected)
	for beyond := 1 - chance; beyond*failingOdds > 1; beyond -= chance {
		allowed++
		chance *= expected / float64(allowed)
	}
	return allowed
}

// gradePlayouts asks each question once. Its misses are chance, so a fresh process would not repeat them.
func (s *sitting) gradePlayouts() Step {
	exam := s.playouts
	answers := s.askAll(exam.questions, wrongMove)
	missed := count(answers, isWrong)
	mark := fmt.Sprintf("The pass mark is %d of %d, which a correct search misses less than once in %d gradings.",
		len(exam.questions)-exam.allowed, len(exam.questions), failingOdds)
	what := fmt.Sprintf("It found a winning move in %d of %d solved positions.%s %s",
		len(answers)-missed, len(answers), notAsked(len(exam.questions)-len(answers)), mark)
	first := slices.IndexFunc(answers, hasFault)
	if first < 0 && missed <= exam.allowed {
		return stepf(check.OK, 1, "%s", what)
	}
	step := stepf(check.Fault, partCredit(len(answers)-missed, len(exam.questions)), "%s", what)
	if first < 0 {
		first = slices.IndexFunc(answers, isWrong)
		if !step.name(s.diagnosePlayouts(answers)) {
			step.Hints = playoutClues(answers)
		}
	}
	a := answers[first]
	s.show(&step, a, a.right.moves, "a winning move")
	step.Right = fmt.Sprintf("%s, which wins, and which a correct search finds in %d playouts.", either(a.right.moves),
		a.playouts)
	return step
}

func playoutClues(answers []answer) []string {
	hints := []string{unknownBug}
	byChance := 0.0
	for _, a := range answers {
		byChance += float64(a.right.moves.Count()) / float64(a.Placements().Count())
	}
	if float64(len(answers)-count(answers, isWrong)) < byChance+math.Sqrt(float64(len(answers))) {
		hints = append(hints, "It finds a win no more often than a random mover. See that the move which it plays "+
			"is chosen by the search, and is not simply the first child.")
	}
	return append(hints, "Print each root move's visits and mean in the position below, "+
		"and compare them with the tree's. "+
		"They should add up to the N of go nodes N, every move should have some, a winning move the most, "+
		"and the move with the most should be the one that it plays.")
}
