package gtp

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/view"
)

func (s *session) position() position.Position { return s.history[len(s.history)-1] }

func (s *session) newGame() error {
	start, err := position.Start(s.Settings.Game, s.Settings.Size)
	if err != nil {
		return err
	}
	if s.Start != nil && s.Start.Game() == start.Game() && s.Start.Size() == start.Size() {
		start = *s.Start
	}
	s.history = append(s.history[:0], start)
	s.resetClocks()
	s.engine.NewGame()
	return nil
}

func (s *session) setSize(r request) (string, error) {
	counts, err := parseCounts(r.args)
	if err != nil {
		return "", err
	}
	if counts[0] < position.MinSize || counts[0] > position.MaxSize {
		return "", fmt.Errorf("unacceptable size: use %d to %d", position.MinSize, position.MaxSize)
	}
	s.Settings.Size = counts[0]
	return "", s.newGame()
}

// ignoreKomi accepts what GTP says no engine may refuse. These games have no komi.
func ignoreKomi(_ *session, r request) (string, error) {
	if _, err := strconv.ParseFloat(r.args[0], 64); errors.Is(err, strconv.ErrSyntax) {
		return "", syntaxError("komi needs a number, not %.80q", r.args[0])
	}
	return "", nil
}

// checkTurn reads the colour that is asked to move. Once the game is over, either may.
func (s *session) checkTurn(colour string) error {
	side, err := parseColour(colour)
	if p := s.position(); err == nil && side != p.Turn() && !p.Over() {
		return fmt.Errorf("illegal move: it is %s's turn", colours[p.Turn()])
	}
	return err
}

func (s *session) play(r request) (string, error) {
	move, err := position.ParseMove(r.args[1])
	if err != nil {
		return "", syntaxError("%w", err)
	}
	if err := s.checkTurn(r.args[0]); err != nil {
		return "", err
	}
	// A controller that knows only Go ends a game with two passes.
	p := s.position()
	if err := p.Check(move); err != nil && (move != position.Pass || !p.Over()) {
		return "", fmt.Errorf("illegal move: %w", err)
	}
	s.history = append(s.history, p.Play(move))
	return "", nil
}

// generate is a pass once the game is over.
func (s *session) generate(r request) (position.Move, error) {
	p := s.position()
	if err := s.checkTurn(r.args[0]); err != nil || p.Over() {
		return position.Pass, err
	}
	limits := s.Limits
	limits.Clock = s.clocks[p.Turn()].limit(s.timing)
	return s.engine.Search(r.ctx, p, limits, nil).Move, nil
}

func (s *session) generateOnly(r request) (string, error) {
	move, err := s.generate(r)
	return vertex(move), err
}

func (s *session) generateAndPlay(r request) (string, error) {
	p, began := s.position(), time.Now()
	move, err := s.generate(r)
	if err != nil {
		return "", err
	}
	s.clocks[p.Turn()].spend(time.Since(began), s.timing)
	s.history = append(s.history, p.Play(move))
	return vertex(move), nil
}

func (s *session) undo(request) (string, error) {
	if len(s.history) == 1 {
		return "", errors.New("cannot undo")
	}
	s.history = s.history[:len(s.history)-1]
	return "", nil
}

func (s *session) finalScore(request) (string, error) {
	p := s.position()
	switch margin := p.MarginOf(position.Player1); {
	case !p.Over():
		return "", errors.New("cannot score: the game is not over")
	case margin > 0:
		return fmt.Sprintf("B+%d", margin), nil
	case margin < 0:
		return fmt.Sprintf("W+%d", -margin), nil
	default:
		return "0", nil
	}
}

// capturedCount is how many cells each side has taken from the other.
func (s *session) capturedCount(request) (string, error) {
	var captures [2]int
	for i, after := range s.history[1:] {
		before := s.history[i]
		captures[before.Turn()] += (before.Enemy() & after.Enemy()).Count()
	}
	return fmt.Sprintf("%d %d", captures[position.Player1], captures[position.Player2]), nil
}

func standing(p position.Position) string { return view.Status(p) + " (" + view.Cells(p) + ")" }
