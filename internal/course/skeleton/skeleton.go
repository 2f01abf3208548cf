// Package skeleton makes a bot for a student to fill in: a starter, with its player taken out.
package skeleton

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/foothold/examples"
)

// players has what stands in place of a starter's player, for each language and method.
//
//go:embed players
var players embed.FS

// Skeleton is one file of source, and the commands that build and start it in its folder.
type Skeleton struct {
	File, Source string
	// Build is empty if there is nothing to build.
	Build, Run string
}

func starterIn(language string) (s Skeleton, known bool) {
	s, known = map[string]Skeleton{
		"python": {File: "bot.py", Run: "python3 bot.py"},
		"java":   {File: "Bot.java", Build: "javac Bot.java", Run: "java Bot"},
		"cpp":    {File: "bot.cpp", Build: "g++ -O2 -std=c++17 -o bot bot.cpp", Run: "./bot"},
	}[language]
	return s, known
}

// New takes a language (python, java or cpp) and a method (alphabeta or mcts).
func New(language, method string) (Skeleton, error) {
	s, known := starterIn(language)
	player, err := players.ReadFile("players/" + language + "-" + method + ".txt")
	if !known || err != nil {
		return s, fmt.Errorf("there is no skeleton of %.40q in %.40q", method, language)
	}
	starter, err := examples.Starters.ReadFile(path.Join(language, s.File))
	if err != nil {
		return s, err
	}
	aroundPlayer := regexp.MustCompile(`(?s)^(.* The player\.\n).*(\n[ #/]* The protocol\..*)$`)
	parts := aroundPlayer.FindStringSubmatch(string(starter))
	if parts == nil {
		return s, fmt.Errorf("the starter %s has no section for its player", s.File)
	}
	adapt := adapter(method)
	s.Source = adapt.Replace(parts[1]) + string(player) + adapt.Replace(parts[2])
	return s, nil
}

// adapter mends what the rest of a starter says of its player.
func adapter(method string) *strings.Replacer {
	changes := []string{
		"A starter bot", "A bot", " starter\\n", " bot\\n",
		"It looks two moves ahead and counts cells. Make it stronger in", "It plays a random move until you fill in",
		"`evaluate` and `search`.", "each TODO.", "evaluate and search.", "each TODO.",
	}
	if method == "alphabeta" {
		return strings.NewReplacer(append(changes, "MAX_DEPTH = 2", "MAX_DEPTH = 64")...)
	}
	return strings.NewReplacer(append(changes,
		"MAX_DEPTH = 2", "MAX_PLAYOUTS = 1000000", "MAX_DEPTH", "MAX_PLAYOUTS",
		`"depth"`, `"nodes"`, `'depth'`, `'nodes'`,
		"a depth alone is searched to its end", "all of the playouts are made",
		"foothold grade ", "foothold grade --method mcts ",
	)...)
}

// Write makes the folder if need be, and returns the new file's path. It replaces nothing.
func (s Skeleton) Write(folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	name := filepath.Join(folder, s.File)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s is already there, and was left as it is: name another folder", name)
	}
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(s.Source)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(name))
	}
	return name, nil
}
