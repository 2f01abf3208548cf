package sandbox

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// mount is one of bubblewrap's options that put something at a path. Only a bind has a source, and a tmpfs a size.
type mount struct {
	kind, source, at string
	bytes            int
}

// systemFiles are what programs need of the system.
func systemFiles() []string {
	java, _ := filepath.Glob("/etc/java*") // The pattern is well formed.
	return append(java, "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
		"/etc/alternatives", "/etc/ld.so.cache", "/etc/crypto-policies")
}

// show adds the paths that exist, and are not shown already.
func show(mounts []mount, paths ...string) []mount {
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		shown := slices.ContainsFunc(mounts, func(m mount) bool { return Contains(m.at, path) })
		if _, err := os.Stat(path); err == nil && !shown {
			mounts = append(mounts, mount{kind: "--ro-bind", source: RealPath(path), at: path})
		}
	}
	return mounts
}

// arrange puts each mount after those that it lies in, and then covers what must be hidden within them:
// a folder with an empty one, and a file with a device that cannot be opened.
func arrange(mounts []mount, hidden []string) (words []string) {
	slices.SortStableFunc(mounts, func(a, b mount) int { return cmp.Compare(len(a.at), len(b.at)) })
	hidden = slices.Sorted(slices.Values(hidden))
	for _, m := range mounts {
		if m.bytes > 0 {
			words = append(words, "--size", strconv.Itoa(m.bytes))
		}
		if m.source == "" {
			words = append(words, m.kind, m.at)
			continue
		}
		words = append(words, m.kind, m.source, m.at)
		var covered []string
		for _, secret := range hidden {
			holdsIt := func(folder string) bool { return Contains(folder, secret) }
			if !holdsIt(m.source) || slices.ContainsFunc(covered, holdsIt) {
				continue
			}
			covered = append(covered, secret)
			at := filepath.Join(m.at, strings.TrimPrefix(secret, m.source))
			if info, err := os.Stat(secret); err == nil && info.IsDir() {
				words = append(words, "--tmpfs", at, "--remount-ro", at)
			} else if err == nil {
				words = append(words, "--ro-bind", os.DevNull, at)
			}
		}
	}
	return words
}

// copiesOfProgram are this program and any other that is installed under its name:
// a bot that could run one would play perfectly.
func copiesOfProgram(installed []string) []string {
	self, _ := os.Executable()
	paths := []string{self}
	for _, folder := range slices.Concat(filepath.SplitList(os.Getenv("PATH")+":"+systemPath), installed) {
		path := filepath.Join(folder, "foothold")
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			paths = append(paths, path)
		}
	}
	return paths
}

// Fits reports whether a copy of a folder, less some paths, would take at most so many bytes of memory.
// Each file takes a page more than its size.
func Fits(folder string, most int64, without ...string) bool {
	const page = 4 << 10
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case most < 0:
			return fs.SkipAll
		case err != nil:
		case !slices.Contains(without, path):
			if info, err := entry.Info(); err == nil { // A compiler's files come and go.
				most -= info.Size() + page
			}
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return most >= 0
}

// RealPath is absolute, and has no links in as much of it as exists.
func RealPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path))
}

// Contains reports whether a path is a folder itself, or lies below it. Both must be clean and absolute.
func Contains(folder, path string) bool {
	rest, found := strings.CutPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator)))
	return found && (rest == "" || rest[0] == filepath.Separator)
}
