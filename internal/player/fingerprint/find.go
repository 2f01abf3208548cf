package fingerprint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/sandbox"
)

// maxEntries is how many files and folders are looked at for one bot.
const maxEntries = 10_000

// Finder reads bots' files, and each file only once.
type Finder map[string]string

// Find reads the files that a bot's command names, and all of its folder, or its program's, if that holds none of the
// foreign paths. In a shared folder it reads the files whose ending is the program's. A missing file is no error.
func (f Finder) Find(line command.Line, foreign []string) (*Bot, error) {
	b := &Bot{Files: map[string]string{}, folder: line.Dir()}
	var paths []string
	for _, word := range line.Own() {
		b.words = append(b.words, filepath.Base(word))
		if filepath.IsAbs(word) && isFile(word) && !isLeftOut(filepath.Base(word)) {
			paths = append(paths, word)
		}
	}
	program := line.Program()
	if isFile(program) {
		b.program = b.nameOf(program)
		paths = append(paths, program)
	}
	root, ending := b.scope(program, foreign)
	for _, path := range slices.Concat(paths, walk(root, ending, foreign)) {
		if f[path] == "" {
			sum, err := digest(path)
			if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
				sum = "unreadable"
			} else if err != nil {
				return nil, err
			}
			f[path] = sum
		}
		b.Files[b.nameOf(path)] = f[path]
	}
	return b, nil
}

// scope is the folder to read, if any, and the ending of the files that count in it.
func (b *Bot) scope(program string, foreign []string) (root, ending string) {
	isOwn := func(folder string) bool {
		return !slices.ContainsFunc(foreign, func(path string) bool { return sandbox.Contains(folder, path) })
	}
	if isOwn(b.folder) {
		return b.folder, ""
	}
	if program != "" && !isFile(program) && isOwn(program) { // as for "python3 -m ada"
		return program, ""
	}
	beside, ending := filepath.Dir(program), filepath.Ext(program)
	isCompiled := ending == "" || isFile(program) && isBinary(program) // Its neighbours are other builds.
	if !isCompiled && sandbox.Contains(b.folder, beside) && isOwn(beside) {
		return beside, ""
	}
	b.Loose = program == "" || !isCompiled
	switch {
	case program == "": // as for "java Bot"
		return b.folder, ".class"
	case isCompiled:
		return "", ""
	}
	return beside, ending
}

func walk(root, ending string, foreign []string) (paths []string) {
	if root == "" {
		return nil
	}
	entries := 0
	// What cannot be read has nothing that the bot could run. The separator follows a link to the folder.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		entries++
		skipped := err == nil && (isLeftOut(entry.Name()) || slices.Contains(foreign, path))
		switch {
		case entries > maxEntries:
			return fs.SkipAll
		case err != nil || entries == 1:
		case skipped && entry.IsDir():
			return fs.SkipDir
		case !skipped && strings.HasSuffix(path, ending) && isFile(path):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func isLeftOut(name string) bool {
	return folders.IsClutter(name) || name == "node_modules" || name[0] == '.' || filepath.Ext(name) == ".log"
}

func (b *Bot) nameOf(path string) string {
	name, err := filepath.Rel(b.folder, path)
	if err != nil || !filepath.IsLocal(name) {
		name = filepath.Join("..", filepath.Base(path))
	}
	return norm.NFC.String(filepath.ToSlash(name))
}

func isBinary(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	start, _ := io.ReadAll(io.LimitReader(file, 512))
	return slices.Contains(start, 0)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
