package cli

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/alecthomas/kong"
)

func TestHelpFitsOneScreenAndNamesEveryCommand(t *testing.T) {
	got := invoke("", "--help")
	lines := slices.Collect(strings.Lines(got.Stdout))
	wide := func(line string) bool { return utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 80 }
	if len(lines) > 24 || slices.ContainsFunc(lines, wide) || got != invoke("", "help") || got != invoke("", "-h") {
		t.Errorf("got %d lines:\n%s", len(lines), got.Stdout)
	}
	for _, name := range commandNames(newParser(commands()).Model.Node) {
		if !regexp.MustCompile(` ` + name + `(  |,)`).MatchString(got.Stdout) {
			t.Errorf("%s is not listed", name)
		}
	}
	if engine := invoke("", "engine", "--help").Stdout; !strings.Contains(engine, "--multi-pv=1") {
		t.Errorf("the engine's help is:\n%s", engine)
	}
}

func TestEveryCommandAndFlagIsCompleted(t *testing.T) {
	offers := func(line string, words ...string) {
		got := strings.Fields(invoke("", "complete", "--", line).Stdout)
		for _, word := range words {
			if !slices.Contains(got, word) {
				t.Errorf("%q offers %q, without %s", line, got, word)
			}
		}
	}
	for _, command := range newParser(commands()).Model.Leaves(true) {
		line := "foothold " + command.Path()
		offers(line[:len(line)-1], command.Name)
		var flags []string
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			flags = append(flags, "--"+flag.Name)
		}
		offers(line+" --", flags...)
	}
	for line, word := range map[string]string{
		"foothold tree 3 --strategy ": "weighted", "foothold grade --game ": "towers", "foothold play --watch ": "hard",
	} {
		offers(line, word)
	}
}

func TestTheFlagsInEveryExampleExist(t *testing.T) {
	root := newParser(commands()).Model.Node
	texts := map[string]string{}
	for _, command := range root.Leaves(true) {
		texts[command.Path()+" --help"] = command.Detail
	}
	module := os.DirFS("../..")
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		pages, _ := fs.Glob(module, pattern)
		for _, page := range pages {
			text, err := fs.ReadFile(module, page)
			if err != nil {
				t.Fatal(err)
			}
			texts[page] = string(text)
		}
	}
	quoted, example := regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'`), regexp.MustCompile("(?:^|[\\s`])foothold( [^\n`|#;&]+)")
	for source, text := range texts {
		for _, match := range example.FindAllStringSubmatch(quoted.ReplaceAllString(strings.ReplaceAll(text, "\\\n", ""), "text"), -1) {
			if flag := unknownFlag(root, strings.Fields(match[1])); flag != "" {
				t.Errorf("%s: foothold%s: there is no %s", source, match[1], flag)
			}
		}
	}
}

func unknownFlag(root *kong.Node, words []string) string {
	leading := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "--") })
	if leading < 0 {
		return ""
	}
	known := append(candidates(root, words[:leading], "--"), "--")
	for _, word := range words[leading:] {
		name, _, _ := strings.Cut(word, "=")
		if strings.HasPrefix(name, "--") && !slices.Contains(known, name) && !slices.Contains(known, strings.Replace(name, "--no-", "--", 1)) {
			return name
		}
	}
	return ""
}
