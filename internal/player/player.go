package player

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/grammar"
	"example.com/foothold/internal/player/sandbox"
	"example.com/foothold/search"
)

// Player says who plays: a built-in strategy or a command.
type Player struct {
	// Name may be empty.
	Name string
	// Command is a strategy's name, a level's, or a command line.
	Command string
	Folder  string
	Options []Option
	// Limit, if it is not zero, is the player's own.
	Limit Limit
	// BareFEN sends each position as a FEN with no moves after it.
	BareFEN bool
	// Sandbox, Wrap, Memory and Processes confine a program, as in [command.Line].
	Sandbox           *sandbox.Sandbox
	Wrap              string
	Memory, Processes int
	// Row is the file and line of a player from a roster.
	Row string
}

// Option is an engine's option.
type Option grammar.Setting

// ParsePlayer reads a player as [grammar.Parse] splits it: "best,Level=3,movetime=50".
func ParsePlayer(text string) (Player, error) {
	command, settings, err := grammar.Parse(text)
	p := Player{Command: command}
	return p, errors.Join(err, p.setAll(settings))
}

// Apply reads settings that are split by commas.
func (p *Player) Apply(text string) error {
	settings, err := grammar.ParseSettings(text)
	return errors.Join(err, p.setAll(settings))
}

func (p *Player) setAll(settings []grammar.Setting) error {
	for _, setting := range settings {
		if err := p.set(setting); err != nil {
			return fmt.Errorf("%s: %w", setting.Name, err)
		}
	}
	return nil
}

func (p *Player) set(setting grammar.Setting) (err error) {
	switch key := strings.ToLower(setting.Name); key {
	case "name":
		p.Name, err = roster.CleanName(setting.Value)
	case "folder":
		p.Folder = setting.Value
	case "tc", "movetime", "depth", "nodes":
		err = p.Limit.Set(key, setting.Value)
	case "fen":
		if p.BareFEN, err = strconv.ParseBool(setting.Value); err != nil {
			err = fmt.Errorf("%.80q is not true or false", setting.Value)
		}
	case "game", "size":
		err = fmt.Errorf("it is the same for all players: use --%s", key)
	default:
		p.Options = append(p.Options, Option{strings.TrimPrefix(setting.Name, "option."), setting.Value})
	}
	return err
}

// UnmarshalText reads NAME=VALUE. The value may be in quotes.
func (o *Option) UnmarshalText(text []byte) error {
	setting, err := grammar.ParseSetting(string(text))
	*o = Option(setting)
	if name := strings.ToLower(o.Name); name == "game" || name == "size" {
		return fmt.Errorf("the referee must know the %s too: use --%[1]s", name)
	}
	return err
}

// Strategy is the built-in strategy that the command names, if it names one.
func (p Player) Strategy() (strategy search.Strategy, builtIn bool) {
	options, builtIn := grammar.BuiltIn(p.Command)
	return options.Strategy, builtIn
}

// IsProgram reports whether the player runs as a process.
func (p Player) IsProgram() bool {
	_, builtIn := p.Strategy()
	return !builtIn
}

// Spec is how a program is started.
func (p Player) Spec() command.Line {
	return command.Line{
		Text: p.Command, Folder: p.Folder, Sandbox: p.Sandbox, Wrap: p.Wrap, Memory: p.Memory, Processes: p.Processes,
	}
}

// TypoAdvice can follow the reason why a program did not start. It is empty unless that may be a mistyped strategy.
func (p Player) TypoAdvice() string {
	if !p.IsProgram() || strings.ContainsAny(p.Command, ` /\.`) {
		return ""
	}
	return "; the built-in strategies are " + grammar.BuiltIns()
}

// Validate finds a mistake in a built-in strategy's options.
func (p Player) Validate() error {
	if p.IsProgram() {
		return nil
	}
	_, err := newBuiltin(p) // An engine holds no memory until it searches.
	return err
}
