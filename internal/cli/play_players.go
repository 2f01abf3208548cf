package cli

import (
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/programs"
	"example.com/foothold/internal/board/terminal"
	"example.com/foothold/internal/player"
)

// boardPlayer is one of the board's own players, or else a program.
type boardPlayer struct {
	play.Player
	text    string
	program *player.Player
}

// UnmarshalText takes for a command whatever is not the board's own, unless it is one word that names no program.
func (p *boardPlayer) UnmarshalText(text []byte) (err error) {
	p.text = string(text)
	if p.Player, err = play.ParsePlayer(p.text); err == nil && !p.IsBot() {
		return nil
	}
	program, badSetting := player.ParsePlayer(p.text)
	if !program.IsProgram() || program.Command == "" {
		return err
	}
	if _, _, missing := program.Spec().Resolve(); missing != nil && err != nil && !strings.ContainsAny(program.Command, ` ./\`) {
		return fmt.Errorf("%w, or the command of a bot", err)
	}
	p.program = &program
	return badSetting
}

// seatPrograms gives each player that is a program its name among the bots.
func seatPrograms(table *terminal.Table, players ...*boardPlayer) (closeBots func(), err error) {
	players = slices.DeleteFunc(players, func(p *boardPlayer) bool { return p == nil || p.program == nil })
	var wanted []player.Player
	for _, p := range players {
		wanted = append(wanted, *p.program)
	}
	bots, err := programs.New(wanted...)
	if err != nil {
		return nil, usageError{err}
	}
	table.Bots, table.Commands = bots, map[play.Player]string{}
	for i, who := range bots.Players() {
		players[i].Player, table.Commands[who] = who, players[i].text
	}
	return bots.Close, nil
}
