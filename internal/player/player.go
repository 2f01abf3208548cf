package player

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/search"
)

// Player says who plays: a built-in strategy or a command.
type Player struct {
	// Name may be empty.
	Name string
	// OlderName is as in [roster.Entry].
	OlderName string
	// Command is a strategy's name, or a command line.
	Command string
	Folder  string
	Options []Option
	// Limit, if it is not zero, is the player's own.
	Limit Limit
	// BareFEN sends each position as a FEN with no moves after it.
	BareFEN bool
	// Wrap, Memory and Processes confine a program, as in [process.Spec].
	Wrap              string
	Memory, Processes int
	// Row is the file and line of a player from a roster.
	Row string
}

// Option is an engine's option.
type Option struct{ Name, Value string }

// settingStart tells a comma that begins a setting from one within a command or a value.
var settingStart = regexp.MustCompile(`^,\s*[\pL_][\pL\d_. -]*=`)

// ParsePlayer reads a strategy or a command, and its settings: "best,Level=3,movetime=50".
func ParsePlayer(text string) (Player, error) {
	command, settings := cutSetting(text)
	p := Player{Command: strings.TrimSpace(command)}
	if p.Command == "" {
		return p, errors.New("a player needs a strategy or a command")
	}
	return p, p.Apply(settings)
}

// cutSetting splits text at its first comma that is outside quotes and is followed by NAME=.
func cutSetting(text string) (before, after string) {
	quotedUntil := -1
	for i := range len(text) {
		switch {
		case i <= quotedUntil:
		case (text[i] == '"' || text[i] == '\'') && (i == 0 || strings.ContainsRune(" =", rune(text[i-1]))):
			quotedUntil = i + 1 + strings.IndexByte(text[i+1:], text[i])
		case text[i] == ',' && settingStart.MatchString(text[i:]):
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

// Apply reads settings that are split by commas.
func (p *Player) Apply(settings string) error {
	for settings != "" {
		var text string
		text, settings = cutSetting(settings)
		setting, err := ParseOption(text)
		if err != nil {
			return err
		}
		if err := p.set(setting); err != nil {
			return fmt.Errorf("%s: %w", setting.Name, err)
		}
	}
	return nil
}

func (p *Player) set(setting Option) (err error) {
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

// ParseOption reads NAME=VALUE. The value may be in quotes.
func ParseOption(text string) (Option, error) {
	name, value, found := strings.Cut(text, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !found || name == "" || strings.ContainsFunc(name+value, unicode.IsControl) {
		return Option{}, fmt.Errorf("%.80q is not NAME=VALUE on one line", text)
	}
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		value = value[1:last]
	}
	return Option{name, value}, nil
}

// Strategy is the built-in strategy that the command names, if it names one.
func (p Player) Strategy() (strategy search.Strategy, builtIn bool) {
	strategy, err := search.ParseStrategy(p.Command)
	return strategy, err == nil
}

// IsProgram reports whether the player runs as a process.
func (p Player) IsProgram() bool {
	_, builtIn := p.Strategy()
	return !builtIn
}

// Spec is how a program is started.
func (p Player) Spec() process.Spec {
	return process.Spec{Command: p.Command, Folder: p.Folder, Wrap: p.Wrap, Memory: p.Memory, Processes: p.Processes}
}

// Validate finds a mistake in a built-in strategy's options.
func (p Player) Validate() error {
	if p.IsProgram() {
		return nil
	}
	b, err := newBuiltin(p)
	if err == nil {
		b.engine.Close()
	}
	return err
}
