package submission

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	runScript   = "run.sh"
	buildScript = "build.sh"
	// listed is how many files a message names.
	listed = 8
)

// Errors of [Contents.FindBot]. The text that wraps one says what the student should do.
var (
	ErrNoBot     = errors.New("no bot was found")
	ErrAmbiguous = errors.New("it is not clear which file is the bot")
)

// FindBot applies the convention. The bot is run.sh if there is one; or else the only
// program; or else, among several, the one that is named bot or main.
func (c *Contents) FindBot() (*Recipe, error) {
	var scripts, programs, named []string
	for _, name := range c.ownFiles() {
		if path.Base(name) == runScript {
			scripts = append(scripts, name)
		} else if language := languageOf(name); language != nil && language.isProgram(c.code(name)) {
			if programs = append(programs, name); hasBotName(path.Base(name)) {
				named = append(named, name)
			}
		} else if hasBotName(path.Base(name)) && (language.main == nil || len(c.files[name].data) == 0) {
			c.note("%.200q is empty.", name)
		}
	}
	candidates := programs
	if len(scripts) > 0 {
		candidates = scripts
	} else if len(named) > 0 {
		candidates = named
	}
	switch candidates = c.withoutCopies(candidates); {
	case len(candidates) > 1:
		return nil, fmt.Errorf("%w: it could be %s. Hand in only one, with the name bot, or add a %s that starts it",
			ErrAmbiguous, list(candidates, "or"), runScript)
	case len(scripts) > 0:
		return c.scriptRecipe(candidates[0]), nil
	case len(candidates) == 1:
		if slices.ContainsFunc(c.ownFiles(), func(name string) bool { return path.Base(name) == buildScript }) {
			c.note("%s is not run, because there is no %s to go with it.", buildScript, runScript)
		}
		return languageOf(candidates[0]).recipe(c, candidates[0]), nil
	case len(c.files) == 0:
		return nil, fmt.Errorf("%w: the submission has no files", ErrNoBot)
	}
	return nil, fmt.Errorf("%w: the submission has %s, but no program in Python, Java, C, C++, JavaScript or Go, and no %s",
		ErrNoBot, list(c.Names(), "and"), runScript)
}

// ownFiles leaves out other people's libraries, and hidden files.
func (c *Contents) ownFiles() []string {
	return slices.DeleteFunc(c.Names(), func(name string) bool {
		return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
			return part[0] == '.' || slices.Contains([]string{"node_modules", "vendor", "site-packages", "CMakeFiles"}, part)
		})
	})
}

// withoutCopies drops a candidate that is the same as another, as when a file was sent both loose and zipped,
// and one that lies in a folder below another of its name, such as old/bot.py below bot.py.
func (c *Contents) withoutCopies(candidates []string) (kept []string) {
	depth := func(name string) int { return strings.Count(name, "/") }
	slices.SortStableFunc(candidates, func(a, b string) int { return depth(a) - depth(b) })
	for _, name := range candidates {
		if len(kept) > listed || !slices.ContainsFunc(kept, func(upper string) bool {
			below, isBelow := relative(path.Dir(upper), name)
			return path.Base(upper) == path.Base(name) && (isBelow && !inArchive(below) || c.sameCode(path.Dir(upper), path.Dir(name)))
		}) {
			kept = append(kept, name)
		}
	}
	return kept
}

// sameCode reports whether two folders have the same source files and scripts directly in them.
func (c *Contents) sameCode(a, b string) bool {
	for name, f := range c.files {
		for _, pair := range [][2]string{{a, b}, {b, a}} {
			if path.Dir(name) == pair[0] && (isSource(name) || extension(name) == ".sh") &&
				!bytes.Equal(f.data, c.files[path.Join(pair[1], path.Base(name))].data) {
				return false
			}
		}
	}
	return true
}

// relative is a file's path from a folder, if it lies in or below it.
func relative(folder, name string) (string, bool) {
	if folder == "." {
		return name, true
	}
	return strings.CutPrefix(name, folder+"/")
}

func inArchive(name string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(part string) bool {
		archive, ok := strings.CutSuffix(part, unpackedSuffix)
		return ok && isArchive(archive)
	})
}

// commentOrString matches those of C, C++, Java and Go well enough to tell whether a file has a main function.
var commentOrString = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|//[^\n]*|(?s:/\*.*?\*/)`)

// code is a compiled language's source without its comments and strings. Other source is left as it is.
func (c *Contents) code(name string) []byte {
	if languageOf(name).main == nil {
		return c.files[name].data
	}
	return commentOrString.ReplaceAll(c.files[name].data, []byte(" "))
}

func isSource(name string) bool { return languageOf(name) != nil }

func hasBotName(name string) bool {
	bare := strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
	return isSource(name) && (bare == "bot" || bare == "main")
}

func list(names []string, conjunction string) string {
	words := make([]string, 0, listed+1)
	for _, name := range names[:min(len(names), listed)] {
		words = append(words, readable(name, nil))
	}
	if len(names) > listed {
		words = append(words, "others")
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
