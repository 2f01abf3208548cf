package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/foothold/protocol"
)

// completionScripts ask the program itself, so they never go out of date.
// Where it offers nothing, the shell offers files.
var completionScripts = map[string]string{
	"bash": `_foothold() {
  local IFS=$'\n'
  COMPREPLY=($(foothold complete -- "${COMP_LINE:0:COMP_POINT}"))
  COMPREPLY=("${COMPREPLY[@]#*=}")
}
complete -o default -F _foothold foothold`,

	"zsh": `_foothold() {
  local -a found=(${(f)"$(foothold complete -- "${words[1,CURRENT-1]} $PREFIX")"})
  if (($#found)); then compadd -a found; else _files; fi
}
(($+functions[compdef])) || { autoload -U compinit && compinit }
compdef _foothold foothold`,

	"fish": `function __foothold
    foothold complete -- (commandline -cp)
end
complete -c foothold -n '__foothold | string length -q' -f -a '(__foothold)'`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (completionCommand) Help() string {
	return `Put the line for your shell in its start-up file.

Examples:

    eval "$(foothold completion bash)"
    eval "$(foothold completion zsh)"
    foothold completion fish | source`
}

func (c completionCommand) Run(s streams) error {
	fmt.Fprintln(s.out, completionScripts[c.Shell])
	return nil
}

type completeCommand struct {
	Line string `arg:"" help:"The command line, up to the cursor."`
}

func (c completeCommand) Run(s streams) error {
	words := strings.Fields(c.Line)
	if len(words) < 2 || strings.HasSuffix(c.Line, " ") {
		words = append(words, "")
	}
	last := len(words) - 1
	for _, candidate := range candidates(newParser(commands()).Model.Node, words[min(1, last):last], words[last]) {
		if strings.HasPrefix(candidate, words[last]) {
			fmt.Fprintln(s.out, candidate)
		}
	}
	return nil
}

// candidates is every word that could stand where one is being typed, after the others.
func candidates(root *kong.Node, before []string, typed string) []string {
	command, previous := root, ""
	for _, previous = range before {
		command = cmp.Or(subcommand(command, previous), command)
	}
	if command == root && (len(before) > 0 || strings.HasPrefix(typed, "-")) {
		command = subcommand(root, "engine")
	}
	flags := slices.Concat(cmp.Or(command.DefaultCmd, command).AllFlags(true)...)
	var names []string
	for _, flag := range flags {
		name := "--" + flag.Name
		switch {
		case previous == name && !flag.IsBool():
			return choices(flag.Value, "")
		case strings.HasPrefix(typed, name+"="):
			return choices(flag.Value, name+"=")
		}
		names = append(names, name)
	}
	switch {
	case strings.HasPrefix(typed, "-"):
		return names
	case len(command.Positional) > 0:
		return choices(command.Positional[0], "")
	default:
		return commandNames(command)
	}
}

// subcommand finds a command by name, or is nil.
func subcommand(parent *kong.Node, name string) *kong.Node {
	if i := slices.IndexFunc(parent.Children, func(child *kong.Node) bool { return child.Name == name }); i >= 0 {
		return parent.Children[i]
	}
	return nil
}

func commandNames(parent *kong.Node) []string {
	var names []string
	for _, command := range parent.Children {
		if !command.Hidden {
			names = append(names, command.Name)
		}
	}
	return names
}

// choices is the words that a flag or an argument takes, each after a prefix.
func choices(value *kong.Value, prefix string) []string {
	var words []string
	if value.Enum != "" {
		words = value.EnumSlice()
	}
	name := value.Name
	if name == "player" || name == "opponent" || name == "watch" {
		name = "strategy"
	}
	for _, option := range protocol.Options() {
		if words == nil && strings.EqualFold(option.Name, name) {
			words = option.Choices
		}
	}
	for i, word := range words {
		words[i] = prefix + word
	}
	return words
}
