package submission

import (
	"archive/zip"
	"bytes"
	"errors"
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
	// path has forward slashes. It is as its archive gave it, so it may lead anywhere.
	path string
	mode fs.FileMode
	open func() (io.ReadCloser, error)
}

// listFolder follows no link, and leaves out the folder of results, which may lie within.
// A folder is listed too, so that a student whose folder is empty is still seen.
func listFolder(root string, results fs.FileInfo) (entries []entry, err error) {
	err = filepath.WalkDir(root, func(full string, d fs.DirEntry, err error) error {
		if full == root {
			return err
		}
		relative, _ := filepath.Rel(root, full) // It is below root.
		e := entry{path: filepath.ToSlash(relative), mode: d.Type(), open: func() (io.ReadCloser, error) { return os.Open(full) }}
		if err != nil {
			entries = append(entries, entry{path: e.path + "/.", open: func() (io.ReadCloser, error) { return nil, err }})
			return nil
		}
		if info, err := d.Info(); err == nil && os.SameFile(info, results) {
			return filepath.SkipDir
		} else if err == nil {
			e.mode = info.Mode()
		}
		if entries = append(entries, e); d.IsDir() && folders.IsClutter(d.Name()) {
			return filepath.SkipDir
		}
		return nil
	})
	return entries, err
}

func listZip(archive io.ReaderAt, size int64) ([]entry, error) {
	reader, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // Unpack judges each path, for its student alone.
		return nil, err
	}
	entries := make([]entry, 0, len(reader.File))
	for _, f := range reader.File {
		e := entry{path: archivePath(f.Name), mode: f.Mode(), open: f.Open}
		if strings.HasSuffix(f.Name, `\`) {
			e.mode |= fs.ModeDir
		}
		if f.Flags&1 != 0 {
			e.open = func() (io.ReadCloser, error) { return nil, errors.New("it is protected by a password") }
		}
		if e.path != "" {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// archivePath takes Windows's backslashes for the slashes that they should be, and drops parts that say nothing.
func archivePath(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
	if strings.HasPrefix(name, "/") && len(parts) > 0 {
		return "/" + strings.Join(parts, "/")
	}
	return strings.Join(parts, "/")
}

func leadsOutside(name string) bool {
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	return path.IsAbs(name) || hasDrive || slices.Contains(strings.Split(name, "/"), "..")
}

// read is the whole file, unless that is more than limit bytes. It trusts no size that an archive states.
func (e entry) read(limit int64) ([]byte, error) {
	source, err := e.open()
	if err != nil {
		return nil, err
	}
	defer source.Close() //nolint:errcheck // only read
	var data bytes.Buffer
	if n, err := data.ReadFrom(io.LimitReader(source, limit+1)); err != nil {
		return nil, err
	} else if n > limit {
		return nil, errTooLarge
	}
	return bytes.Clone(data.Bytes()), nil
}

var errTooLarge = fmt.Errorf("unpacked, the submission is larger than the limit of %d MiB", MaxBytes>>20)
