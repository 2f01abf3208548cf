package programs

import (
	"cmp"
	"fmt"

	"example.com/foothold/internal/bot"
)

// nameAll gives every player a name of its own.
func nameAll(players []bot.Player) error {
	taken := map[string]int{}
	for i, p := range players {
		name := cmp.Or(p.Name, p.Command)
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%s #%d", name, taken[name])
		}
		players[i].Name = name
	}
	return nil
}
