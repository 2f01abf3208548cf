package player

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player/command"
)

// wordsOf splits a player's command for its name.
type wordsOf func(Player) ([]string, error)

// NameAll gives every player a name of its own.
func NameAll(players []Player) error {
	return nameAll(players, func(p Player) ([]string, error) { return p.Spec().Words() })
}

// NameAllAsRecorded is [NameAll] for older records, whose names break up a path with a space in it,
// and may spell a roster's name otherwise.
func NameAllAsRecorded(players []Player) error {
	for i, p := range players {
		players[i].Name = cmp.Or(p.OlderName, p.Name)
	}
	return nameAll(players, func(p Player) ([]string, error) { return command.Split(p.Command) })
}

// describe is a name that shows a player's own settings. A short one leaves out folders.
func describe(p Player, wordsOf wordsOf, short bool) string {
	words := []string{p.Command}
	if split, err := wordsOf(p); short && err == nil {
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

func nameAll(players []Player, words wordsOf) error {
	taken, sharing := map[string]bool{}, map[string]map[string]bool{}
	for _, p := range players {
		if p.Name == "" {
			short := describe(p, words, true)
			if sharing[short] == nil {
				sharing[short] = map[string]bool{}
			}
			sharing[short][describe(p, words, false)] = true
		} else if taken[p.Name] {
			return fmt.Errorf("two players are named %q", p.Name)
		}
		taken[p.Name] = true
	}
	for i, p := range players {
		if p.Name != "" {
			continue
		}
		base := describe(p, words, len(sharing[describe(p, words, true)]) == 1)
		name := base
		for number := 2; taken[name]; number++ {
			name = fmt.Sprintf("%s #%d", base, number)
		}
		players[i].Name, taken[name] = name, true
	}
	return nil
}
