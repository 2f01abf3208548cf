// Package grammar reads a player as every command and the page spell one: a strategy, a level or a command,
// and then its settings. It starts nothing, so the site can use it too.
package grammar

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"example.com/foothold/search"
)

const levelPrefix = "level-"

// Setting is one NAME=VALUE.
type Setting struct{ Name, Value string }

// settingStart tells a comma that begins a setting from one within a command or a value.
var settingStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^,\s*[\pL_][\pL\d_. -]*=`) })

// Parse splits a player such as "best,Level=3,movetime=50" into what plays and its settings.
func Parse(text string) (command string, settings []Setting, err error) {
	command, rest := cutSetting(text)
	command = strings.TrimSpace(command)
	if command == "" {
		return "", nil, errors.New("a player needs a strategy or a command")
	}
	settings, err = ParseSettings(rest)
	return command, settings, err
}

// ParseSettings reads settings that are split by commas.
func ParseSettings(text string) (settings []Setting, err error) {
	for text != "" {
		var first string
		first, text = cutSetting(text)
		setting, err := ParseSetting(first)
		if err != nil {
			return nil, err
		}
		settings = append(settings, setting)
	}
	return settings, nil
}

// ParseSetting reads NAME=VALUE. The value may be in quotes.
func ParseSetting(text string) (Setting, error) {
	name, value, found := strings.Cut(text, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !found || name == "" || strings.ContainsFunc(name+value, unicode.IsControl) {
		return Setting{}, fmt.Errorf("%.80q is not NAME=VALUE on one line", text)
	}
	if last := len(value) - 1; last > 0 && value[0] == value[last] && isQuote(value[0]) {
		value = value[1:last]
	}
	return Setting{name, value}, nil
}

// cutSetting splits text at its first comma that is outside quotes and is followed by NAME=.
func cutSetting(text string) (before, after string) {
	quotedUntil := -1
	for i := range len(text) {
		switch {
		case i <= quotedUntil:
		case isQuote(text[i]) && (i == 0 || text[i-1] == ' ' || text[i-1] == '='):
			quotedUntil = i + 1 + strings.IndexByte(text[i+1:], text[i])
		case text[i] == ',' && settingStart().MatchString(text[i:]):
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func isQuote(letter byte) bool { return letter == '"' || letter == '\'' }

// Level is the name of [search.Best] at a level.
func Level(level int) string { return levelPrefix + strconv.Itoa(level) }

// BuiltIn gives the options of the strategy or the level that a word names, in any case.
func BuiltIn(word string) (options search.Options, found bool) {
	options = search.DefaultOptions()
	if number, isLevel := strings.CutPrefix(strings.ToLower(word), levelPrefix); isLevel {
		options.Level, _ = strconv.Atoi(number) // 0 is no level.
		return options, options.Level >= search.MinLevel && options.Level <= search.MaxLevel
	}
	var err error
	options.Strategy, err = search.ParseStrategy(word)
	return options, err == nil
}

// BuiltIns lists, for a message, the words that [BuiltIn] knows.
func BuiltIns() string {
	names := []string{Level(search.MinLevel) + " to " + Level(search.MaxLevel)}
	for _, strategy := range search.Strategies() {
		names = append(names, strategy.String())
	}
	return strings.Join(names, ", ")
}
