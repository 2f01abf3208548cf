package terminal

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/format/pgn"
)

// botTurn lets the game go on after any failure but that to start, which would only happen again.
func (s *sitting) botTurn(ctx context.Context) error {
	at := s.game.Position()
	move, thought, err := s.Bots.Move(ctx, s.game)
	if failed, ok := errors.AsType[*play.BotError](err); ok && failed.How != pgn.NoStart {
		fmt.Fprintf(s.Out, "%v\nFoothold makes this move for it, and starts it again for the next.\n", failed)
		return s.playAs(ctx, play.Adviser)
	}
	if err != nil {
		return err
	}
	own, err := play.Score(ctx, s.Engine, at, move)
	if err == nil {
		err = s.play(move)
	}
	if err != nil {
		return err
	}
	var said []string
	for _, part := range [][2]string{{"score", thought.Score}, {"depth", thought.Depth}, {"line", thought.Line}} {
		if part[1] != "" {
			said = append(said, part[0]+" "+part[1])
		}
	}
	if said != nil {
		fmt.Fprintf(s.Out, "  It says: %s.\n", strings.Join(said, ", "))
	}
	if own.Exact {
		fmt.Fprintf(s.Out, "  Foothold scores %v at %+.0f cells, exactly.\n", move, own.Score)
	} else {
		fmt.Fprintf(s.Out, "  Foothold scores %v at about %+.1f cells.\n", move, own.Score)
	}
	for line := range strings.Lines(thought.Stderr) {
		fmt.Fprintln(s.Out, "  stderr:", strings.TrimSuffix(line, "\n"))
	}
	return nil
}

// argument is a player as a shell must be given it.
func (s *sitting) argument(player play.Player) string {
	if !player.IsBot() {
		return player.String()
	}
	return "'" + strings.ReplaceAll(s.Commands[player], "'", `'\''`) + "'"
}
