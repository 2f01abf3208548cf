package class

import (
	"fmt"
	"strings"
)

const (
	aliasAdjectives = "Amber Bold Brisk Calm Clever Coral Dusky Eager Gentle Golden Hazel Jolly Keen Lively Lucky Merry " +
		"Misty Nimble Noble Olive Patient Plucky Quiet Rapid Rosy Silver Steady Sunny Swift Tidy Velvet Witty"
	aliasAnimals = "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibis Jay Kestrel Koala Lark " +
		"Lemur Lynx Marten Moose Newt Orca Otter Owl Panda Puffin Raven Robin Seal Stork Tapir Wren"
)

// giveAliases draws each student a name, such as Calm Otter 41, that stays the same from run to run.
func (r *run) giveAliases() {
	adjectives, animals := strings.Fields(aliasAdjectives), strings.Fields(aliasAnimals)
	taken := map[string]bool{}
	for _, s := range r.students {
		for attempt := 0; attempt == 0 || taken[s.player]; attempt++ {
			pick := func(part string, choices int) int {
				return int(draw(r.store.secret, s.key, attempt, part) % uint64(choices))
			}
			s.player = fmt.Sprintf("%s %s %d", adjectives[pick("adjective", len(adjectives))], animals[pick("animal", len(animals))], 10+pick("number", 90))
		}
		taken[s.player] = true
	}
}
