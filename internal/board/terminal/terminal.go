// Package terminal plays a game as lines of text, typed or piped in.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Table is where a game is played.
type Table struct {
	In  io.Reader
	Out io.Writer
	// Encoding is that of In.
	Encoding textfile.Encoding
	// Colour allows ANSI colours.
	Colour bool
	// Echo repeats each word read after its prompt, as a terminal would have.
	Echo bool
	// Pause is the wait after each move of a game that is only watched.
	Pause  time.Duration
	Engine *search.Engine
	Stats  stats.File
	// Bots are the players that are programs, and Commands what the command line called each.
	Bots     play.Bots
	Commands map[play.Player]string
}

var errQuit = errors.New("quit")

// sitting is one game at a table.
type sitting struct {
	Table
	game  *play.Game
	words <-chan word
}

// Play goes on until the game is over and saved, the person quits, the input ends or ctx does.
func (t Table) Play(ctx context.Context, game *play.Game) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := sitting{Table: t, game: game}
	s.greet()
	for !game.Over() {
		turn := s.computerTurn
		if game.Mover() == play.Human {
			turn = s.humanTurn
		}
		if err := turn(ctx); err != nil {
			return s.leave(err)
		}
	}
	final := game.Position()
	if game.Resigned() {
		colour, loser := final.Game().Colour, final.Turn()
		fmt.Fprintf(s.Out, "%s resigns. %s wins.\n", colour(loser), colour(loser.Other()))
	} else {
		s.draw()
		fmt.Fprintln(s.Out, review.Outcome(final))
	}
	return s.save()
}

func (s *sitting) greet() {
	p := s.game.Position()
	name := func(side position.Side) string {
		if human, ok := s.game.HumanSide(); ok && human == side {
			return "you"
		}
		return cmp.Or(s.game.Players[side].BotName(), s.game.Players[side].String())
	}
	fmt.Fprintf(s.Out, "%s %d×%d. Red: %s. %s: %s.\n%s\n", p.Game().Title(), p.Size(), p.Size(),
		name(position.Player1), p.Game().Colour(position.Player2), name(position.Player2), legend)
	if !s.watched() {
		fmt.Fprintln(s.Out, "Type a cell, or undo, hint, resign, help or quit.")
	}
	s.announce(0)
}

func (s *sitting) watched() bool {
	return s.game.Players[position.Player1] != play.Human && s.game.Players[position.Player2] != play.Human
}

func (s *sitting) draw() { fmt.Fprintf(s.Out, "\n%v", pictureOf(s.game, painter(s.Colour))) }

func (s *sitting) computerTurn(ctx context.Context) error {
	if s.watched() && s.game.PassesInARow() == 0 {
		s.draw()
		select {
		case <-time.After(s.Pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if s.game.Mover().IsBot() {
		return s.botTurn(ctx)
	}
	return s.playAs(ctx, s.game.Mover())
}

func (s *sitting) playAs(ctx context.Context, player play.Player) error {
	move, err := player.Choose(ctx, s.Engine, s.game.Position(), s.game.ThinkTime())
	if err != nil {
		return err
	}
	return s.play(move)
}

// humanTurn asks until the position changes, or the person resigns.
func (s *sitting) humanTurn(ctx context.Context) error {
	s.draw()
	for before := s.game.Position(); s.game.Position() == before && !s.game.Resigned(); {
		text, err := s.ask(ctx)
		if err != nil {
			return err
		}
		if err = s.obey(ctx, text); errors.Is(err, errQuit) || err != nil && ctx.Err() != nil {
			return err
		} else if err != nil {
			fmt.Fprintf(s.Out, "%v.\n", err)
		}
	}
	return nil
}

func (s *sitting) ask(ctx context.Context) (string, error) {
	if s.words == nil {
		s.words = readWords(ctx, s.In, s.Encoding)
	}
	p := s.game.Position()
	fmt.Fprintf(s.Out, "%s to move (%s)> ", p.Game().Colour(p.Turn()), position.JoinMoves(p.Moves()))
	w := s.next(ctx)
	for s.Echo && w == (word{}) { // A typed empty line is asked again, and a piped one is skipped.
		w = s.next(ctx)
	}
	if s.Echo || w.err != nil {
		fmt.Fprintln(s.Out, strings.Trim(fmt.Sprintf("%.40q", w.text), `"`))
	}
	return w.text, w.err
}

func (s *sitting) next(ctx context.Context) word {
	select {
	case w := <-s.words:
		return w
	case <-ctx.Done():
		return word{err: ctx.Err()}
	}
}

func (s *sitting) obey(ctx context.Context, text string) error {
	switch strings.ToLower(text) {
	case "":
	case "quit", "exit", "q":
		return errQuit
	case "undo":
		return s.game.Undo()
	case "resign":
		return s.game.Resign()
	case "hint":
		return s.hint(ctx)
	case "help", "?":
		fmt.Fprintf(s.Out, "%s\n%s\n%s\n", rulesOf(s.game.Position().Game()), legend, commands)
	case "board":
		s.draw()
	case "fen":
		fmt.Fprintln(s.Out, s.game.Position().FEN())
	case "pgn":
		fmt.Fprint(s.Out, s.game.Record().PGN())
	default:
		move, err := position.ParseMove(text)
		if err != nil {
			return s.mistyped(text)
		}
		return s.play(move)
	}
	return nil
}

func (s *sitting) mistyped(text string) error {
	if err := textfile.Check(text); err != nil {
		return err
	}
	example := s.game.Position().Moves()[0]
	// A Cyrillic а4 looks just like the a4 that it is not.
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		return fmt.Errorf("%.40q has a letter outside a to z: switch the keyboard's layout, and type a cell such as %v", text, example)
	}
	return fmt.Errorf("%.40q is not a cell or a command: type a cell such as %v, or undo, hint, help or quit", text, example)
}

func (s *sitting) hint(ctx context.Context) error {
	move, err := play.Adviser.Choose(ctx, s.Engine, s.game.Position(), play.ThinkTime)
	if err == nil {
		s.game.Assisted = true
		fmt.Fprintf(s.Out, "Hint: %v.\n", move)
	}
	return err
}

func (s *sitting) play(move position.Move) error {
	defer s.announce(len(s.game.Moves()))
	return s.game.Play(move)
}

// announce tells the moves from a ply on.
func (s *sitting) announce(ply int) {
	for i, move := range s.game.Moves()[ply:] {
		p := s.game.Positions()[ply+i]
		colour := p.Game().Colour(p.Turn())
		switch {
		case move == position.Pass:
			fmt.Fprintf(s.Out, "%s has no legal cell and passes.\n", colour)
		case p.Captured(move) != 0:
			fmt.Fprintf(s.Out, "%s plays %v and captures %v.\n", colour, move, p.Captured(move).First())
		default:
			fmt.Fprintf(s.Out, "%s plays %v.\n", colour, move)
		}
	}
}

// leave says how to go on with an unfinished game. Quitting, or the end of the input, is no failure.
func (s *sitting) leave(why error) error {
	p := s.game.Position()
	side, _ := s.game.HumanSide()
	flags := fmt.Sprintf("--game %v --colour %s --opponent %v", p.Game(), strings.ToLower(p.Game().Colour(side)), s.argument(s.game.Players[side.Other()]))
	if s.watched() {
		flags += fmt.Sprint(" --watch ", s.argument(s.game.Players[side]))
	}
	fmt.Fprintf(s.Out, "The game is unfinished, and is not counted. To go on from here:\n  foothold play %s %q\n", flags, p.FEN())
	switch {
	case errors.Is(why, errQuit) || errors.Is(why, io.EOF):
		return nil
	case errors.Is(why, context.Canceled):
		return errors.New("interrupted")
	default:
		return why
	}
}

// save keeps a game that counts. If that fails, the record goes out with the error.
func (s *sitting) save() error {
	if stats.Counts(s.game) != nil {
		return nil
	}
	if err := s.Stats.Append(s.game.Record()); err != nil {
		return fmt.Errorf("%w\nHere is its record, to keep by hand:\n\n%s", err, strings.TrimSpace(s.game.Record().PGN()))
	}
	if s.game.Assisted {
		fmt.Fprintln(s.Out, "It is counted apart: it had an undo, a hint or a set-up position.")
	}
	fmt.Fprintf(s.Out, "Saved in %s. See foothold stats, and foothold review.\n", s.Stats.Path())
	return nil
}
