package fingerprint

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/player/process"
)

const (
	// maxEntries is how many files and folders are looked at for one bot.
	maxEntries = 10_000
	// maxSource is how much of a source file is searched for the names of others.
	maxSource = 1 << 20
)

var (
	// interpreter matches programs that run a bot and are no part of it, so that upgrading one changes no bot.
	interpreter = regexp.MustCompile(`(?i)^(env|nice|py|python|pypy|uv|java|kotlin|scala|node|deno|bun|go|cargo|dotnet|mono|ruby|perl|php|lua|luajit|julia|Rscript|racket|swipl|(ba|da|z)?sh|pwsh|cmd)[\d.]*(\.exe)?$`)
	source      = regexp.MustCompile(`(?i)\.(py|pyx|java|kt|scala|[cm]?js|ts|go|rs|c|cc|cpp|cxx|h|hpp|cs|rb|pl|php|lua|jl|r|rkt|hs|ml|swift|zig|dart)$`)
	script      = regexp.MustCompile(`(?i)\.(sh|bat|cmd|ps1)$`)
	compiled    = regexp.MustCompile(`(?i)\.(class|jar|so|dylib|dll|exe|wasm)$`)
	importLine  = regexp.MustCompile(`(?m)^.*\b(import|require|include|use)\b.*$`)
	identifier  = regexp.MustCompile(`[\pL\d_-]+`)
)

// Finder reads bots' files, and each file only once.
type Finder struct{ digests map[string]string }

// search is the paths found so far for one bot, and whether each is code.
type search struct {
	isCode  map[string]bool
	entries int
}

// Find reads the files that a bot's command names. If the folder is the bot's own it reads all
// of that too, and otherwise only what the named files mention. A missing file is no error.
func (f *Finder) Find(spec process.Spec, ownFolder bool) (Files, error) {
	spec.Wrap = ""
	files := Files{Code: map[string]string{}, Data: map[string]string{}}
	words, folder, _ := spec.Resolve() // A program that is missing is "", and its launch says so.
	if len(words) == 0 {
		files.arguments = []string{spec.Command}
		return files, nil
	}
	s := search{isCode: map[string]bool{}}
	files.arguments = s.addNamed(words, folder)
	if ownFolder {
		s.addFolder(folder)
	} else {
		for _, path := range slices.Sorted(maps.Keys(s.isCode)) {
			s.followFile(path)
		}
		if len(s.isCode) == 0 { // as for "java Bot"
			s.follow(folder, strings.Join(files.arguments, " "), "")
		}
	}
	for path, isCode := range s.isCode {
		sum, err := f.digest(path)
		if err != nil {
			return files, err
		}
		name, err := filepath.Rel(folder, path)
		if err != nil || !filepath.IsLocal(name) {
			name = filepath.Join("..", filepath.Base(path))
		}
		if name = norm.NFC.String(filepath.ToSlash(name)); isCode {
			files.Code[name] = sum
		} else {
			files.Data[name] = sum
		}
	}
	return files, nil
}

func (f *Finder) digest(path string) (sum string, err error) {
	if sum = f.digests[path]; sum != "" {
		return sum, nil
	}
	if sum, err = digest(path); errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
		sum, err = "unreadable", nil
	}
	if f.digests == nil {
		f.digests = map[string]string{}
	}
	f.digests[path] = sum
	return sum, err
}

// addNamed takes the first file of a command, past any interpreter, for its program. It returns the words without their folders.
func (s *search) addNamed(words []string, folder string) (short []string) {
	for _, word := range words {
		path := word
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, word)
		}
		switch name := filepath.Base(word); {
		case interpreter.MatchString(name):
		case isFile(path):
			s.isCode[path] = len(s.isCode) == 0 || source.MatchString(name) || script.MatchString(name) || compiled.MatchString(name)
			short = append(short, name)
		default:
			short = append(short, name)
		}
	}
	return short
}

// addFolder counts compiled files as code only where there are no sources, from which the bot might build them as it starts.
func (s *search) addFolder(root string) {
	var paths []string
	// A folder that cannot be read has nothing that the bot could run. The separator follows a link to the folder.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch s.entries++; {
		case s.entries > maxEntries:
			return fs.SkipAll
		case err != nil || filepath.Clean(path) == root:
		case entry.IsDir() && isClutter(entry.Name()):
			return fs.SkipDir
		case !isClutter(entry.Name()) && isFile(path):
			paths = append(paths, path)
		}
		return nil
	})
	hasSources := slices.ContainsFunc(paths, source.MatchString)
	for _, path := range paths {
		s.isCode[path] = s.isCode[path] || source.MatchString(path) || script.MatchString(path) || !hasSources && compiled.MatchString(path)
	}
}

func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "Thumbs.db", "venv", "node_modules"}, name)
}

// followFile adds the neighbours that a source file imports, or a script runs.
func (s *search) followFile(path string) {
	if !source.MatchString(path) && !script.MatchString(path) {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return // Its digest says so.
	}
	content, _ := io.ReadAll(io.LimitReader(file, maxSource))
	_ = file.Close()
	text := string(content)
	imports := text
	if !script.MatchString(path) && !strings.HasSuffix(path, ".java") {
		imports = strings.Join(importLine.FindAllString(text, -1), "\n")
	}
	s.follow(filepath.Dir(path), imports, text)
}

// follow adds the code in a folder whose name, less its ending, is a word of imports, and the other files that text names.
func (s *search) follow(folder, imports, text string) {
	words := map[string]bool{}
	for _, word := range identifier.FindAllString(imports, -1) {
		words[word] = true
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		stem := name[:cmp.Or(strings.IndexAny(name+".", ".$"), len(name))]
		_, seen := s.isCode[path]
		switch {
		case seen || isClutter(name) || len(s.isCode) > maxEntries:
		case words[name] && entry.IsDir():
			s.addFolder(path)
		case !isFile(path):
		case words[stem] && (source.MatchString(name) || script.MatchString(name)):
			s.isCode[path] = true
			s.followFile(path)
		case words[stem] && compiled.MatchString(name):
			s.isCode[path] = !isFile(filepath.Join(folder, stem+".java"))
		case words[stem] && strings.Contains(text, name), strings.Contains(name, ".") && strings.Contains(text, name):
			s.isCode[path] = false
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
