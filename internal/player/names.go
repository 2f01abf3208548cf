package player

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
)

// describe is a name that shows a player's own settings. A short one leaves out folders.
func describe(p Player, short bool) string {
	words := []string{p.Command}
	if split, err := p.Spec().Words(); short && err == nil {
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

// NameAll gives every player a name of its own.
func NameAll(players []Player) error {
	taken, sharing := map[string]bool{}, map[string]map[string]bool{}
	for _, p := range players {
		if p.Name == "" {
			short := describe(p, true)
			if sharing[short] == nil {
				sharing[short] = map[string]bool{}
			}
			sharing[short][describe(p, false)] = true
		} else if taken[p.Name] {
			return fmt.Errorf("two players are named %q", p.Name)
		}
		taken[p.Name] = true
	}
	for i, p := range players {
		if p.Name != "" {
			continue
		}
		base := describe(p, len(sharing[describe(p, true)]) == 1)
		name := base
		for number := 2; taken[name]; number++ {
			name = fmt.Sprintf("%s #%d", base, number)
		}
		players[i].Name, taken[name] = name, true
	}
	return nil
}
