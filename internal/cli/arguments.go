package cli

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/foothold/protocol"
)

// foldOptionCase makes an option's flag ignore case, as its name does.
func foldOptionCase(args []string) []string {
	args, options := slices.Clone(args), protocol.Options()
	for i, arg := range args {
		flag, _, _ := strings.Cut(arg, "=")
		isOption := func(o protocol.Option) bool { return strings.EqualFold(flag, "--"+o.Name) }
		if slices.ContainsFunc(options, isOption) {
			args[i] = strings.ToLower(flag) + arg[len(flag):]
		}
	}
	return args
}

// attachNegatives joins a negative number to the flag before it, since kong would take it for a flag too.
func attachNegatives(args []string) (joined []string) {
	for i, arg := range args {
		if arg == "--" {
			return append(joined, args[i:]...)
		}
		negative := len(arg) > 1 && arg[0] == '-' && '0' <= arg[1] && arg[1] <= '9'
		if last := len(joined) - 1; negative && last >= 0 && strings.HasPrefix(joined[last], "--") && !strings.Contains(joined[last], "=") {
			joined[last] += "=" + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

// gatherList moves a command's arguments before its flags, since kong ends a
// list of them at the first flag. args begins with the command's name.
func gatherList(command *kong.Node, args []string) []string {
	if command == nil || !slices.ContainsFunc(command.Positional, (*kong.Value).IsSlice) || slices.Contains(args, "--") {
		return args
	}
	var words, flags []string
	awaitsValue := false
	for _, arg := range args {
		if awaitsValue || strings.HasPrefix(arg, "-") && arg != "-" {
			flags = append(flags, arg)
		} else {
			words = append(words, arg)
		}
		awaitsValue = !awaitsValue && takesValue(command, arg)
	}
	return append(words, flags...)
}

// takesValue reports whether a word is one of a command's flags, with its value still to come.
func takesValue(command *kong.Node, word string) bool {
	name, long := strings.CutPrefix(word, "--")
	return slices.ContainsFunc(command.Flags, func(flag *kong.Flag) bool {
		named := long && (name == flag.Name || slices.Contains(flag.Aliases, name)) || word == "-"+string(flag.Short)
		return named && !flag.IsBool()
	})
}
