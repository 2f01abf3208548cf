package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
)

const (
	aliasAdjectives = "Amber Bold Brisk Calm Clever Coral Dusky Eager Gentle Golden Hazel Jolly Keen Lively " +
		"Lucky Merry Misty Nimble Noble Olive Patient Plucky Quiet Rapid Rosy Silver Steady Sunny Swift Tidy Velvet Witty"
	aliasAnimals = "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibis Jay Kestrel Koala Lark " +
		"Lemur Lynx Marten Moose Newt Orca Otter Owl Panda Puffin Raven Robin Seal Stork Tapir Wren"
)

// named gives each entry a label and a public name of its own, and sorts them by label.
func (c *Config) named(entries []entry, secret string) []entry {
	entries = slices.Clone(entries)
	sharing, taken := map[string]int{}, map[string]bool{}
	for _, yardstick := range c.yardsticks() {
		sharing[yardstick.Name]++
	}
	for i, e := range entries {
		entries[i].title = cmp.Or(shortName(e.title), "?")
		sharing[entries[i].title]++
	}
	for i := range entries {
		e := &entries[i]
		free := func() bool {
			return !taken[e.label] && (sharing[e.label] == 0 || e.label == e.title && sharing[e.label] == 1)
		}
		e.label = e.title
		if !free() && e.submission != nil && e.submission.ID != "" {
			e.label = fmt.Sprintf("%s (%.20s)", e.title, e.submission.ID)
		}
		for n := 1; !free(); n++ {
			e.label = fmt.Sprintf("%s (%d)", e.title, n)
		}
		e.public, taken[e.label] = e.label, true
		for attempt := 0; c.Aliases && taken[e.public]; attempt++ {
			e.public = alias(secret, e.key, attempt)
		}
		taken[e.public] = true
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Compare(strings.ToLower(a.label), strings.ToLower(b.label))
	})
	return entries
}

func shortName(name string) string {
	return strings.TrimSpace(fmt.Sprintf("%.*s", roster.MaxNameLength, textfile.OneLine(name)))
}

// alias is a name, such as Calm Otter 41, that stays the same for as long as the secret does.
func alias(secret, key string, attempt int) string {
	pick := func(part string, choices int) int { return int(draw(secret, key, attempt, part) % uint64(choices)) }
	adjectives, animals := strings.Fields(aliasAdjectives), strings.Fields(aliasAnimals)
	return fmt.Sprintf("%s %s %d",
		adjectives[pick("adjective", len(adjectives))], animals[pick("animal", len(animals))], 10+pick("number", 90))
}
