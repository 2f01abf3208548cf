package class

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"example.com/foothold/internal/format/safefile"
)

// manifest is what the last run wrote in the folder of results, and for whom.
type manifest struct {
	// Files has each file's checksum, or "" if that is not known.
	Files map[string]string `json:"files"`
	// Students are the keys and names of those who had a submission.
	Students []string `json:"students"`
}

// output is a file of the results. Its name has slashes on every system.
type output struct {
	name string
	fill func(io.Writer) error
}

// shelf replaces one run's results with the next. It removes only files that the manifest
// lists, and first puts by a copy of any that holds grades or that someone has edited.
type shelf struct {
	out   string
	store *store
	// written begins as the earlier manifest's files.
	written map[string]string
	// attic has this run's copies. It is made for the first.
	attic string
}

// publish returns where it has put what it replaced, if that was anything of value.
func (s *store) publish(out string, students []string, outputs []output) (attic string, err error) {
	before, err := s.manifest()
	if err != nil {
		return "", err
	}
	sh := &shelf{out: out, store: s, written: before.Files}
	gone := maps.Clone(before.Files)
	for _, o := range outputs {
		delete(gone, o.name)
		sh.written[o.name] = cmp.Or(sh.written[o.name], "")
	}
	// A run that is killed half-way must still know all of its files.
	if err := s.saveManifest(manifest{sh.written, slices.Concat(before.Students, students)}); err != nil {
		return "", err
	}
	if err := sh.replace(outputs, slices.Sorted(maps.Keys(gone))); err != nil {
		return sh.attic, err
	}
	return sh.attic, s.saveManifest(manifest{sh.written, students})
}

func (sh *shelf) replace(outputs []output, gone []string) error {
	if err := os.MkdirAll(filepath.Join(sh.out, pagesFolder), 0o777); err != nil {
		return err
	}
	safefile.RemoveDrafts(sh.out)
	safefile.RemoveDrafts(filepath.Join(sh.out, pagesFolder))
	for _, o := range outputs {
		if err := sh.write(o); err != nil {
			return err
		}
	}
	for _, name := range gone {
		if err := sh.putBy(name, ""); err != nil {
			return err
		}
		if err := os.Remove(filepath.Join(sh.out, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		delete(sh.written, name)
	}
	return nil
}

func (sh *shelf) write(o output) error {
	return safefile.Write(filepath.Join(sh.out, o.name), func(w io.Writer) error {
		hash := sha256.New()
		buffer := bufio.NewWriter(io.MultiWriter(w, hash))
		if err := cmp.Or(o.fill(buffer), buffer.Flush()); err != nil {
			return err
		}
		sum := fmt.Sprintf("%x", hash.Sum(nil))
		err := sh.putBy(o.name, sum)
		sh.written[o.name] = sum
		return err
	})
}

// putBy copies a file to the attic, unless its successor, whose checksum is given, loses nothing.
func (sh *shelf) putBy(name, successor string) error {
	source := filepath.Join(sh.out, name)
	sum, err := checksum(source)
	remadeAtWill := sum == sh.written[name] && path.Ext(name) != ".csv"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil || sum == successor || remadeAtWill:
		return err
	}
	if sh.attic == "" {
		sh.attic, err = os.MkdirTemp(sh.store.path(replacedKind, ""), time.Now().Format("2006-01-02-150405-"))
		if err != nil {
			return err
		}
	}
	kept := filepath.Join(sh.attic, path.Base(name))
	return safefile.Write(kept, func(w io.Writer) error { return copyFile(w, source) })
}

func checksum(path string) (string, error) {
	hash := sha256.New()
	err := copyFile(hash, path)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return errors.Join(err, file.Close())
}
