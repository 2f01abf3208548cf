package cli

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
)

func TestHelpGroupsTheCommandsByWhoUsesThem(t *testing.T) {
	got := regexp.MustCompile(`(?m)^(For .*|Commands):$`).FindAllString(invoke("", "--help").Stdout, -1)
	want := []string{"For players:", "For students:", "For teachers:", "For engine authors:", "For maintainers:"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryCommandAndFlagIsCompleted(t *testing.T) {
	offers := func(line, word string) {
		if got := invoke("", "complete", "--", line).Stdout; !slices.Contains(strings.Fields(got), word) {
			t.Errorf("%q offers %q, without %s", line, got, word)
		}
	}
	for _, command := range newParser(streams{}, nil).Model.Leaves(true) {
		line := "foothold " + command.Path()
		offers(line[:len(line)-1], command.Name)
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			offers(line+" --", "--"+flag.Name)
		}
	}
	for line, word := range map[string]string{
		"foothold tree 3 --strategy ": "weighted", "foothold grade --game ": "towers", "foothold play --watch ": "hard",
	} {
		offers(line, word)
	}
}

func TestTheFlagsInEveryExampleExist(t *testing.T) {
	root := newParser(streams{}, nil).Model.Node
	texts := map[string]string{"--help": description}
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
