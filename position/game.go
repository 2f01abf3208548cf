package position

import (
	"fmt"
	"strings"
)

// Game is one of the two sets of rules.
type Game uint8

// The games.
const (
	Cotanak Game = iota
	Towers
)

// The sides of the smallest and the largest board.
const (
	MinSize = 4
	MaxSize = 8
)

var games = [...]struct {
	name, title string
	size        int
	colours     [2]string
	letters     string
}{
	Cotanak: {"cotanak", "Age of Çotanak", 6, [2]string{"Red", "Blue"}, "rb"},
	Towers:  {"towers", "Towers of Influence", 8, [2]string{"Red", "Green"}, "rg"},
}

// Games lists every game.
func Games() []Game { return []Game{Cotanak, Towers} }

// ParseGame reads a game's name in any case, with or without the cedilla.
func ParseGame(name string) (Game, error) {
	plain := strings.ReplaceAll(strings.ToLower(name), "ç", "c")
	var names []string
	for _, game := range Games() {
		if names = append(names, game.String()); plain == game.String() {
			return game, nil
		}
	}
	return 0, fmt.Errorf("unknown game %s: use %s", quote(name), strings.Join(names, " or "))
}

// String is the name used in options and records: "cotanak" or "towers".
func (g Game) String() string { return games[g].name }

// Title is the game's full name.
func (g Game) Title() string { return games[g].title }

// UsualSize is the side of the game's own board.
func (g Game) UsualSize() int { return games[g].size }

// Colour names a side's colour: "Red", "Blue" or "Green".
func (g Game) Colour(side Side) string { return games[g].colours[side] }

// Letter is a side's letter in a FEN.
func (g Game) Letter(side Side) byte { return games[g].letters[side] }

// MarshalText implements [encoding.TextMarshaler].
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler] with [ParseGame].
func (g *Game) UnmarshalText(text []byte) error {
	game, err := ParseGame(string(text))
	if err == nil {
		*g = game
	}
	return err
}

// Side is one of the two players.
type Side uint8

// Player1 is Red, who moves first. Player2 is Blue in Çotanak and Green in Towers.
const (
	Player1 Side = iota
	Player2
)

// Other is the side's opponent.
func (s Side) Other() Side { return s ^ 1 }

// Result is how a game stands.
type Result uint8

// The results.
const (
	Unfinished Result = iota
	Player1Wins
	Player2Wins
	Draw
)

// String is the result in UGI's words: "none", "p1win", "p2win" or "draw".
func (r Result) String() string { return [...]string{"none", "p1win", "p2win", "draw"}[r] }

// quote shows a user's word in an error, cut short so that the error stays readable.
func quote(word string) string {
	const longest = 80
	if len(word) > longest {
		word = strings.ToValidUTF8(word[:longest], "") + "..."
	}
	return fmt.Sprintf("%q", word)
}
