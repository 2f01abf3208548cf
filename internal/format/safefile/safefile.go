// Package safefile keeps files whole: it replaces one only when all of the new
// content is on disk, and it keeps two programs from writing one at once.
package safefile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const draftPattern = ".foothold-*.part"

// RemoveDrafts clears a folder of what [Write] leaves when it is killed. Nothing may be writing there.
func RemoveDrafts(folder string) {
	drafts, _ := fs.Glob(os.DirFS(folder), draftPattern)
	for _, name := range drafts {
		_ = os.Remove(filepath.Join(folder, name)) // It does no harm if it stays.
	}
}

// Write has fill write a draft beside the path, which then takes its place. A wrong
// folder is found before fill is called. A device or a pipe is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(device), device.Close())
	}
	mode := os.FileMode(0o666)
	if err == nil {
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	// os.CreateTemp would ignore the umask, and leave a file that only its owner can read.
	name := filepath.Join(filepath.Dir(path), strings.Replace(draftPattern, "*", rand.Text(), 1))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return &os.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	if err = fill(draft); err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
