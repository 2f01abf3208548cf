package puzzle

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSetter(t testing.TB) *Setter {
	s := must(NewSetter())
	t.Cleanup(s.Close)
	return s
}

// judge proves margins afresh, with a table of its own and no book.
type judge struct {
	t     *testing.T
	exact *solver.Solver
}

func newJudge(t *testing.T) judge {
	j := judge{t, must(solver.New(16, 1))}
	t.Cleanup(j.exact.Close)
	return j
}

func (j judge) margin(p position.Position, side position.Side) int {
	if p.Over() {
		return p.MarginOf(side)
	}
	margin := j.exact.Solve(j.t.Context(), p, solver.Request{}).Lower
	if p.Turn() != side {
		return -margin
	}
	return margin
}

func (j judge) onlyTheAnswerWillDo(p Puzzle) {
	for _, move := range p.Position.Moves() {
		margin := j.margin(p.Position.Play(move), p.Position.Turn())
		if (margin >= p.Least) != (move == p.Answer) || p.Goal == Draw && margin > 0 {
			j.t.Errorf("%s: %v ends at %d, in %+v", p.Position.FEN(), move, margin, p)
		}
	}
}

// playThrough gives the number of the player's moves.
func (j judge) playThrough(s *Setter, p Puzzle) (steps int) {
	at, move, player := p.Position, p.Answer, p.Position.Turn()
	for plain := false; !plain; steps++ {
		o := must(s.Try(j.t.Context(), at, p.Least, move))
		for _, each := range o.Line {
			at = at.Play(each)
		}
		if got := j.margin(at, player); !o.Right || got != o.Margin || got != j.margin(p.Position, player) {
			j.t.Fatalf("%s: %+v leads to a margin of %d", p.Position.FEN(), o, got)
		}
		plain, move = o.Plain, o.Next
	}
	for _, move := range at.Moves() {
		if j.margin(at.Play(move), player) < p.Least {
			j.t.Errorf("%s: it ends at %s, where %v still spoils it", p.Position.FEN(), at.FEN(), move)
		}
	}
	return steps
}

func TestASampleIsProvedAfresh(t *testing.T) {
	seeds := 12
	if testing.Short() {
		seeds = 1
	}
	for _, game := range position.Games() {
		j, s := newJudge(t), newSetter(t)
		levels, steps := map[int]int{}, map[int]int{}
		for seed := range seeds {
			for _, p := range must(s.Make(t.Context(), game, 2+seed%9, uint64(seed))) {
				if p.Goal == Best || p.Least != map[Goal]int{Win: 1}[p.Goal] {
					t.Errorf("the goal of %+v", p)
				}
				j.onlyTheAnswerWillDo(p)
				levels[p.Level]++
				steps[j.playThrough(s, p)]++
				if linked := must(newSetter(t).At(t.Context(), p.Position)); linked != p {
					t.Errorf("its link gives %+v, not %+v", linked, p)
				}
			}
		}
		t.Log(game, "by level:", levels, "by the player's moves:", steps)
		if len(levels) < min(seeds, 4) {
			t.Errorf("%v has only the levels %v", game, levels)
		}
	}
}

func TestHardPuzzlesSeldomRepeat(t *testing.T) {
	s, made, distinct := newSetter(t), 0, map[position.Position]bool{}
	for seed := uint64(0); made < 60; seed++ {
		for _, p := range must(s.Make(t.Context(), position.Cotanak, 8, seed)) {
			made++
			distinct[p.Position] = true
		}
	}
	if len(distinct) < made*9/10 {
		t.Errorf("%d puzzles have only %d positions", made, len(distinct))
	}
}

func TestAWrongMoveIsRefuted(t *testing.T) {
	s, p := newSetter(t), must(position.ParseFEN(position.Cotanak, "rr2/r3/2bb/3b r"))
	j, found := newJudge(t), must(s.At(t.Context(), p))
	for _, move := range p.Moves() {
		o := must(s.Try(t.Context(), p, found.Least, move))
		refuted := j.margin(p.Play(move).Play(o.Line[1]), p.Turn())
		if o.Right != (move == found.Answer) || o.Margin != refuted || o.Best.Move != found.Answer {
			t.Errorf("%v: got %+v, which ends at %d", move, o, refuted)
		}
	}
}

func TestPositionsWithoutOneAnswer(t *testing.T) {
	for _, fen := range []string{"r3/4/4/3b r", "rrrr/rrrr/1rbb/rrbb r", "rrrr/rrrr/bbbb/bbbb r"} {
		_, err := newSetter(t).At(t.Context(), must(position.ParseFEN(position.Cotanak, fen)))
		if !errors.Is(err, ErrNoPuzzle) {
			t.Errorf("%s: got %v", fen, err)
		}
	}
}

func TestOwnMistakesComeBack(t *testing.T) {
	for _, game := range position.Games() {
		j, s, random, found := newJudge(t), newSetter(t), rand.New(rand.NewPCG(1, 2)), 0
		for range 5 {
			positions, moves := []position.Position{must(position.Start(game, 5))}, []position.Move{}
			played := map[position.Position]position.Move{}
			for p := positions[0]; !p.Over(); positions = append(positions, p) {
				played[p] = p.Moves()[random.IntN(len(p.Moves()))]
				moves, p = append(moves, played[p]), p.Play(played[p])
			}
			for _, miss := range must(s.Missed(t.Context(), positions, moves, position.Player2)) {
				found++
				j.onlyTheAnswerWillDo(miss.Puzzle)
				j.playThrough(s, miss.Puzzle)
				isTheirs := miss.Position.Turn() == position.Player2 && played[miss.Position] == miss.Played
				if !isTheirs || miss.Played == miss.Answer || miss.Level == 0 {
					t.Errorf("got %+v", miss)
				}
			}
		}
		if found == 0 {
			t.Errorf("random play of %v has no mistakes", game)
		}
	}
}

func TestAMistakeBetweenTwoMovesIsNoPuzzle(t *testing.T) {
	s, p := newSetter(t), must(position.ParseFEN(position.Cotanak, "rr2/r3/bb2/3b r"))
	moves, answer := p.Moves(), must(s.At(t.Context(), p)).Answer
	wrong := moves[1-slices.Index(moves, answer)]
	misses := must(s.Missed(t.Context(), []position.Position{p, p.Play(wrong)}, []position.Move{wrong}, p.Turn()))
	if len(moves) != 2 || len(misses) > 0 {
		t.Errorf("naming the mistake among %v gives away %+v", moves, misses)
	}
}

func BenchmarkMake(b *testing.B) {
	for _, game := range position.Games() {
		b.Run(game.String(), func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				s := must(NewSetter())
				must(s.Make(b.Context(), game, 2+seed%9, uint64(seed)))
				s.Close()
			}
		})
	}
}
