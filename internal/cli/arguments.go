package cli

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// forKong lets flags be in any case, take negative numbers and stand among a list's items, none of which kong
// allows. It puts the plain words first, and each flag after them as --name=value.
func forKong(grammar *kong.Node, args []string) []string {
	var words, flags []string
	for ; len(args) > 0 && args[0] != "--"; args = args[1:] {
		if !isFlag(args[0]) {
			words = append(words, args[0])
			continue
		}
		name, value, joined := strings.Cut(args[0], "=")
		name = strings.ToLower(name)
		if !joined && len(args) > 1 && !isFlag(args[1]) && !standsAlone(grammar, name) {
			value, joined, args = args[1], true, args[1:]
		}
		if joined {
			name += "=" + value
		}
		flags = append(flags, name)
	}
	return slices.Concat(words, flags, args)
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' && (arg[1] < '0' || arg[1] > '9') }

// standsAlone reports whether a flag takes no value. An unknown one takes one, so that kong names the flag.
func standsAlone(node *kong.Node, word string) bool {
	name, long := strings.CutPrefix(word, "--")
	for _, flag := range node.Flags {
		negated := flag.Tag.Negatable != "" && name == "no-"+flag.Name
		if name == flag.Name || negated || slices.Contains(flag.Aliases, name) {
			return flag.IsBool() && flag.Target.Type() != reflect.TypeFor[*switchFlag]()
		}
	}
	return !long || slices.ContainsFunc(node.Children, func(child *kong.Node) bool { return standsAlone(child, word) })
}
