package submission

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/format/folders"
)

// entry is a file that has been seen, in a folder or an archive, but not yet read.
type entry struct {
	// path has forward slashes. It is as its archive gave it, so it may lead anywhere, and may not be UTF-8.
	path string
	mode fs.FileMode
	open func() (io.ReadCloser, error)
}

// listFolder follows no link, and leaves out this run's folder of results and any other's, which may lie within.
// A folder is listed too, so that a student whose folder is empty is still seen.
func listFolder(root string, results fs.FileInfo) (entries []entry, err error) {
	err = filepath.WalkDir(root, func(full string, d fs.DirEntry, err error) error {
		if full == root {
			return err
		}
		relative, _ := filepath.Rel(root, full) // It is below root.
		e := entry{filepath.ToSlash(relative), d.Type(), func() (io.ReadCloser, error) { return os.Open(full) }}
		if err != nil {
			entries = append(entries, entry{e.path + "/.", 0, func() (io.ReadCloser, error) { return nil, err }})
			return nil
		}
		if info, err := d.Info(); err == nil {
			if os.SameFile(info, results) || d.IsDir() && holdsResults(full) {
				return filepath.SkipDir
			}
			e.mode = info.Mode()
		}
		entries = append(entries, e)
		if d.IsDir() && folders.IsClutter(d.Name()) {
			return filepath.SkipDir
		}
		return nil
	})
	return withoutEnvironments(entries), err
}

// holdsResults tells a folder that a class was graded into, by its state.
func holdsResults(folder string) bool {
	_, noHeader := os.Stat(filepath.Join(folder, "state", "version.json"))
	_, noBots := os.Stat(filepath.Join(folder, "state", "bots"))
	return noHeader == nil && noBots == nil
}

// withoutEnvironments leaves out Python's virtual environments and conda's, which are known by a file that each has.
// One that was made among the student's own programs loses only its packages.
func withoutEnvironments(entries []entry) []entry {
	homes, hasProgram := map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		hasProgram[path.Dir(e.path)] = hasProgram[path.Dir(e.path)] || isProgram(e.path)
		for _, mark := range []string{"/pyvenv.cfg", "/conda-meta/history"} {
			if home, ok := strings.CutSuffix("./"+e.path, mark); ok {
				homes[path.Clean(home)] = true
			}
		}
	}
	parts := strings.Fields("pyvenv.cfg conda-meta bin scripts include lib lib64 library dlls libs share etc ssl man")
	return slices.DeleteFunc(entries, func(e entry) bool {
		for below := e.path; len(homes) > 0 && len(below) <= maxPathLength && below != path.Dir(below); {
			home := path.Dir(below)
			if homes[home] && slices.Contains(parts, strings.ToLower(path.Base(below))) {
				return !hasProgram[home] || strings.Contains(e.path, "/site-packages/")
			}
			below = home
		}
		return false
	})
}

func inClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), folders.IsClutter)
}

func leadsOutside(name string) bool {
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	return path.IsAbs(name) || hasDrive || slices.Contains(strings.Split(name, "/"), "..")
}

// read is the whole file, or else limit bytes of it and an error. It trusts no size that an archive states.
func (e entry) read(limit int64) ([]byte, error) {
	source, err := e.open()
	if err != nil {
		return nil, err
	}
	defer source.Close() //nolint:errcheck // only read
	var data bytes.Buffer
	n, err := data.ReadFrom(io.LimitReader(source, limit+1))
	if err == nil && n > limit {
		return data.Bytes()[:limit], errTooLarge
	}
	return bytes.Clone(data.Bytes()), err
}

var errTooLarge = &Refusal{fmt.Sprintf("unpacked, the submission is larger than the limit of %d MiB", MaxBytes>>20)}
