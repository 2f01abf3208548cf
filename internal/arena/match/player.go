package match

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"example.com/foothold/internal/bot/process"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/search"
)

// Player is one entrant: a built-in strategy or a command.
type Player struct {
	// Name is made from the rest if it is empty.
	Name string
	// Command is a strategy's name, or a command line.
	Command string
	Folder  string
	Options []Option
	// Limit, if it is not zero, replaces the match's.
	Limit Limit
	// BareFEN sends each position as a FEN with no moves after it.
	BareFEN bool
	// Row is the file and line of a player from a roster. Such a player
	// forfeits its games if it cannot start, where another would stop the match.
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
	return p, p.apply(settings)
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

// apply reads settings that are split by commas.
func (p *Player) apply(settings string) error {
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

func (p Player) strategy() (strategy search.Strategy, builtIn bool) {
	strategy, err := search.ParseStrategy(p.Command)
	return strategy, err == nil
}

func (p Player) isBot() bool {
	_, builtIn := p.strategy()
	return !builtIn
}

// describe is a name that shows a player's own settings. A short one leaves out folders.
func (p Player) describe(short bool) string {
	words := []string{p.Command}
	if split, err := process.Split(p.Command); short && err == nil {
		words = words[:0]
		for _, word := range split {
			words = append(words, filepath.Base(word))
		}
	}
	if !short && p.Folder != "" {
		words = append(words, "in", p.Folder)
	}
	for _, option := range p.Options {
		words = append(words, option.Name+"="+option.Value)
	}
	name := []rune(textfile.OneLine(strings.Join(words, " ")))
	return textfile.OneLine(string(name[:min(len(name), roster.MaxNameLength)]) + " " + p.Limit.String())
}

// nameAll gives every player a name of its own.
func nameAll(players []Player) error {
	taken, sharing := map[string]bool{}, map[string]map[string]bool{}
	for _, p := range players {
		if p.Name == "" {
			short := p.describe(true)
			if sharing[short] == nil {
				sharing[short] = map[string]bool{}
			}
			sharing[short][p.describe(false)] = true
		} else if taken[p.Name] {
			return fmt.Errorf("two players are named %q", p.Name)
		}
		taken[p.Name] = true
	}
	for i, p := range players {
		if p.Name != "" {
			continue
		}
		base := p.describe(len(sharing[p.describe(true)]) == 1)
		name := base
		for number := 2; taken[name]; number++ {
			name = fmt.Sprintf("%s #%d", base, number)
		}
		players[i].Name, taken[name] = name, true
	}
	return nil
}
