package player

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/protocol/client"
)

// checkOptions holds options to what a program has declared in its handshake.
func checkOptions(options []Option, identity client.Identity, transcript []string) (warnings []string) {
	declarations := map[string][]string{}
	for _, line := range transcript {
		if rest, ok := strings.CutPrefix(strings.ToLower(textfile.OneLine(line)), "< option name "); ok {
			name, declaration, _ := strings.Cut(rest, " type ")
			declarations[name] = strings.Fields(declaration)
		}
	}
	for _, option := range options {
		if !identity.Lists(option.Name) {
			warnings = append(warnings, fmt.Sprintf("does not list the option %s, which is sent all the same", option.Name))
		} else if words := declarations[strings.ToLower(option.Name)]; len(words) > 0 && !fits(strings.ToLower(option.Value), words) {
			warnings = append(warnings, fmt.Sprintf("lists %s as %.200q, which %s does not fit; it is sent all the same", option.Name, strings.Join(words, " "), option.Value))
		}
	}
	return warnings
}

// fits reports whether a value is one of those declared by the words after "type".
func fits(value string, declaration []string) bool {
	switch declaration[0] {
	case "check":
		return value == "true" || value == "false"
	case "combo":
		choices := strings.Split(strings.Join(declaration, " "), " var ")[1:]
		return len(choices) == 0 || slices.Contains(choices, value)
	case "spin":
		number, err := strconv.ParseFloat(value, 64)
		for i, word := range declaration[:len(declaration)-1] {
			if bound, err := strconv.ParseFloat(declaration[i+1], 64); err == nil && (word == "min" && number < bound || word == "max" && number > bound) {
				return false
			}
		}
		return err == nil
	}
	return true
}

// Complaints are the errors that a program has reported of late. Each can follow the player's name.
func (b *Bot) Complaints() (warnings []string) {
	for _, line := range b.Client.Transcript() {
		if complaint, ok := strings.CutPrefix(line, "< info string error"); ok {
			warnings = append(warnings, fmt.Sprintf("reports an error%.300s", textfile.OneLine(complaint)))
		}
	}
	return warnings
}
