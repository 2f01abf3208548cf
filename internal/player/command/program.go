package command

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"example.com/foothold/internal/player/sandbox"
)

var interpreter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(env|nice|py|python|pypy|uv|java|kotlin|scala|node|deno|bun|go|cargo|dotnet|` +
		`mono|ruby|perl|php|lua|luajit|julia|Rscript|racket|swipl|(ba|da|z)?sh|pwsh|cmd)[\d.]*(\.exe)?$`)
})

// Own is the words that are the bot's: all but its interpreter, so that upgrading one changes no bot.
// A word that names a file or a folder is its absolute path.
func (l Line) Own() (own []string) {
	words, _ := l.Words() // Its launch says what is wrong with the line.
	folder := l.Dir()
	for i, word := range words {
		path := within(folder, word)
		if i == 0 {
			found, _ := findProgram(word, folder)
			path = cmp.Or(found, path)
		}
		if _, err := os.Stat(path); err == nil && word != "" {
			word = filepath.Clean(path)
		}
		if !interpreter().MatchString(filepath.Base(word)) {
			own = append(own, word)
		}
	}
	return own
}

// Program is the first file or folder that the line names, past any interpreter. It is empty for "java Bot".
func (l Line) Program() string {
	own := l.Own()
	for i, word := range own {
		if i > 0 && own[i-1] == "-m" && !filepath.IsAbs(word) { // Python's way to name a file
			word = filepath.Join(l.Dir(), word+".py")
		}
		if _, err := os.Stat(word); err == nil && filepath.IsAbs(word) {
			return word
		}
	}
	return ""
}

// Places are where the bot's code is, for keeping it from other bots: its folder, its program and the program's folder.
func (l Line) Places() []string {
	folder, program := l.Dir(), l.Program()
	if program == "" || sandbox.IsInstalled(program) && !sandbox.Contains(folder, program) {
		return []string{folder}
	}
	return []string{folder, filepath.Dir(program), program}
}

// Names are what the bot's other files may be called, in lower case: "ada" for both "python3 ada.py" and "java Ada".
func (l Line) Names() (names []string) {
	words := l.Own()
	if isFile(l.Program()) {
		words = []string{l.Program()}
	}
	for _, word := range words {
		name, _, _ := strings.Cut(filepath.Base(word), ".")
		if name != "" && name[0] != '-' && word != l.Dir() {
			names = append(names, strings.ToLower(name))
		}
	}
	return names
}

// Paths are the real paths of all that the line names, even within a word such as --book=a.txt or a class path.
func (l Line) Paths() (paths []string) {
	words, _ := l.Words() // Its launch says what is wrong with the line.
	for _, word := range words {
		parts := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(" =:", r) })
		for _, part := range append(parts, word) {
			path := within(l.Dir(), part)
			if _, err := os.Stat(path); err == nil {
				link := filepath.Join(sandbox.RealPath(filepath.Dir(path)), filepath.Base(path))
				paths = append(paths, link, sandbox.RealPath(path))
			}
		}
	}
	return paths
}
