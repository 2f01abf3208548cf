package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// system is what programs need of the system. Patterns that match nothing are left out.
var system = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/crypto-policies",
}

// mounts shows the system, the toolchains and what is shared, and then covers whatever within them must be hidden.
func mounts(toolchains []string, config Config) (words []string, err error) {
	var shown []string
	for _, pattern := range system {
		paths, _ := filepath.Glob(pattern) // The patterns are well formed.
		shown = append(shown, paths...)
	}
	shown = append(shown, toolchains...)
	hidden := slices.Concat(config.Hidden, copiesOfProgram(toolchains))
	for _, path := range config.Shared {
		if path, err = filepath.Abs(path); err == nil {
			_, err = os.Stat(path)
		}
		if err != nil {
			return nil, fmt.Errorf("--share: %w", err)
		}
		shown = append(shown, path)
	}
	var bound, covers []string
	for _, path := range shown {
		source, err := realPath(path)
		if err != nil || slices.ContainsFunc(bound, func(outer string) bool { return contains(outer, path) }) {
			continue
		}
		words, bound = append(words, "--ro-bind", source, path), append(bound, path)
		for _, secret := range hidden {
			if secret, err = realPath(secret); err == nil && contains(source, secret) {
				within, _ := filepath.Rel(source, secret) // One contains the other.
				covers = append(covers, filepath.Join(path, within))
			}
		}
	}
	return append(words, cover(covers)...), nil
}

// cover puts an empty folder over each folder, and a device that cannot be opened over each file.
func cover(paths []string) (words []string) {
	slices.Sort(paths)
	var covered []string
	for _, path := range paths {
		if slices.ContainsFunc(covered, func(outer string) bool { return contains(outer, path) }) {
			continue
		}
		covered = append(covered, path)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			words = append(words, "--tmpfs", path, "--remount-ro", path)
		} else {
			words = append(words, "--ro-bind", os.DevNull, path)
		}
	}
	return words
}

// copiesOfProgram are this program and any other that is installed under its name: a bot that could run one would play perfectly.
func copiesOfProgram(toolchains []string) (paths []string) {
	if self, err := os.Executable(); err == nil {
		paths = append(paths, self)
	}
	for _, folder := range slices.Concat(filepath.SplitList(os.Getenv("PATH")), filepath.SplitList(systemPath), toolchains) {
		path := filepath.Join(folder, "foothold")
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			paths = append(paths, path)
		}
	}
	return paths
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// contains reports whether a path is a folder itself, or lies below it.
func contains(folder, path string) bool {
	within, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(within)
}
