package calls

import (
	"context"
	"errors"
	"math/rand/v2"

	"example.com/foothold/internal/analysis/puzzle"
	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func (s *Service) puzzleCalls() map[string]handler {
	return map[string]handler{
		"puzzle-make": setting(s.analysts, makePuzzles), "puzzle-missed": setting(s.analysts, missedPuzzles),
		"puzzle-at": setting(s.players, puzzleAt), "puzzle-try": setting(s.players, tryInPuzzle),
		"puzzle-save": call(s.saveAttempt), "puzzle-results": call(s.practice),
	}
}

// setting makes a handler of work that needs a setter. It takes a place in a pool, which caps the searches.
func setting[Request, Answer any](
	p *pool, work func(context.Context, *puzzle.Setter, Request) (Answer, error),
) handler {
	return call(func(ctx context.Context, request Request) (Answer, error) {
		return with(ctx, p, func(*search.Engine) (answer Answer, err error) {
			setter, err := puzzle.NewSetter()
			if err != nil {
				return answer, err
			}
			defer setter.Close()
			answer, err = work(ctx, setter, request)
			if errors.Is(err, puzzle.ErrNoPuzzle) || errors.Is(err, solved.ErrTooHard) {
				err = refusal("badPuzzle", err)
			}
			return answer, err
		})
	})
}

// setPuzzle brings its first frame, so that the page can show it without another call.
type setPuzzle struct {
	Change change      `json:"change"`
	Puzzle puzzleFacts `json:"puzzle"`
}

type puzzleFacts struct {
	Goal   puzzle.Goal   `json:"goal"`
	Least  int           `json:"least"`
	Level  int           `json:"level"`
	Answer position.Move `json:"answer"`
	// Played is the player's mistake, if it is from a game of theirs.
	Played string `json:"played,omitempty"`
}

func set(p puzzle.Puzzle) setPuzzle {
	c, _ := begin(p.Position, [2]play.Player{}, line{}) // fails only for a move
	return setPuzzle{c, puzzleFacts{Goal: p.Goal, Least: p.Least, Level: p.Level, Answer: p.Answer}}
}

type makeRequest struct {
	Game  position.Game `json:"game"`
	Level int           `json:"level"`
}

func makePuzzles(ctx context.Context, setter *puzzle.Setter, request makeRequest) (all []setPuzzle, err error) {
	level := max(search.MinLevel, min(request.Level, search.MaxLevel))
	made, err := setter.Make(ctx, request.Game, level, rand.Uint64())
	for _, p := range made {
		all = append(all, set(p))
	}
	return all, err
}

func missedPuzzles(ctx context.Context, setter *puzzle.Setter, request matchRequest) ([]setPuzzle, error) {
	g, err := request.Match.replay()
	if err != nil {
		return nil, err
	}
	side, _ := g.HumanSide()
	misses, err := setter.Missed(ctx, g.Positions(), g.Moves(), side)
	all := []setPuzzle{}
	for _, miss := range misses {
		p := set(miss.Puzzle)
		p.Puzzle.Played = miss.Played.String()
		all = append(all, p)
	}
	return all, err
}

func puzzleAt(ctx context.Context, setter *puzzle.Setter, request place) (setPuzzle, error) {
	p, err := request.position()
	if err != nil {
		return setPuzzle{}, err
	}
	found, err := setter.At(ctx, p)
	if err != nil {
		return setPuzzle{}, err
	}
	return set(found), nil
}

type tryRequest struct {
	moveRequest
	Least int `json:"least"`
}

type tried struct {
	Verdict review.Verdict `json:"verdict"`
	// The rest is for a right move: the game after the defence, and a best move there unless the point is plain.
	Change *change `json:"change,omitempty"`
	Answer string  `json:"answer,omitempty"`
}

func tryInPuzzle(ctx context.Context, setter *puzzle.Setter, request tryRequest) (tried, error) {
	g, err := request.Match.replay()
	if err != nil {
		return tried{}, err
	}
	move, err := g.Position().ParseMove(request.Move)
	if err != nil {
		return tried{}, err
	}
	o, err := setter.Try(ctx, g.Position(), request.Least, move)
	if err != nil {
		return tried{}, err
	}
	answer := tried{Verdict: review.Verdict{
		Move: move, Score: float64(o.Margin), Best: o.Best.Move, BestScore: float64(o.Best.Margin),
		Loss: float64(o.Best.Margin - o.Margin), Exact: true, Mistake: !o.Right,
	}}
	if len(o.Line) > 1 {
		answer.Verdict.Reply = &o.Line[1]
	}
	if !o.Right {
		return answer, nil
	}
	if !o.Plain {
		answer.Answer = o.Next.String()
	}
	after, err := play.New(g.Positions()[0], g.Players, append(g.Moves(), o.Line...)...)
	if err != nil {
		return tried{}, err
	}
	answer.Change = new(changeOf(after, nil, len(g.Positions())))
	return answer, nil
}

type attemptRequest struct {
	place
	ID     string `json:"id"`
	Level  int    `json:"level"`
	Solved bool   `json:"solved"`
}

// saveAttempt can be repeated, since an attempt is counted once however often it is kept.
func (s *Service) saveAttempt(ctx context.Context, request attemptRequest) (*stats.Practice, error) {
	p, err := request.position()
	if err != nil {
		return nil, err
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	attempt := stats.Attempt{ID: clip(request.ID), Position: p, Level: request.Level, Solved: request.Solved}
	if err := s.config.Puzzles.Append(attempt.Record()); err != nil {
		return nil, storeRefusal(NotSaved, s.config.Puzzles, err)
	}
	return s.practice(ctx, struct{}{})
}

func (s *Service) practice(context.Context, struct{}) (*stats.Practice, error) {
	practice, err := stats.Practised(s.config.Puzzles)
	if err != nil {
		return nil, storeRefusal(NotRead, s.config.Puzzles, err)
	}
	return practice, nil
}
