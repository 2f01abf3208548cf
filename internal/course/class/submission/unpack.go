package submission

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/lines"
	"example.com/foothold/internal/player/fingerprint"
)

// The limits on one submission. They count an archive within it, and also all that the archive holds.
const (
	MaxBytes   = 100 << 20
	MaxFiles   = 5000
	MaxNesting = 3
)

const (
	// unpackedSuffix makes the name of the folder, beside an archive, that holds its files.
	unpackedSuffix = "-files"
	maxPathLength  = 1000
	maxNameLength  = 240
	maxNotes       = 10
)

// Contents is a submission's files, in memory.
type Contents struct {
	// Notes say what was left out, and why.
	Notes []string

	files map[string]file
	bytes int64
	count int
}

type file struct {
	data       []byte
	executable bool
	// unpacked is set for an archive, whose files lie beside it.
	unpacked bool
}

// Unpack reads the files, and those of the archives among them. It writes nothing.
// Its error says, in words for the student, why the whole submission is refused.
func (s *Submission) Unpack() (*Contents, error) {
	c := &Contents{files: map[string]file{}, Notes: slices.Clone(s.notes)}
	for _, e := range s.entries {
		if err := c.add("", e, 0); err != nil {
			return nil, err
		}
	}
	for _, name := range c.Names() {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, clash := c.files[folder]; clash {
				return nil, fmt.Errorf("%.200q is both a file and a folder", folder)
			}
		}
	}
	return c, nil
}

func (c *Contents) add(folder string, e entry, nesting int) error {
	if leadsOutside(e.path) {
		return fmt.Errorf("the archive has a file named %.200q, which leads outside its folder", e.path)
	}
	if e.mode.IsDir() || slices.ContainsFunc(strings.Split(e.path, "/"), folders.IsClutter) {
		return nil
	}
	name := path.Join(folder, norm.NFC.String(e.path))
	if c.count++; c.count > MaxFiles {
		return fmt.Errorf("unpacked, the submission has more than the limit of %d files", MaxFiles)
	}
	if !isWritable(name) {
		return fmt.Errorf("the name %.200q is too long, or cannot be a file's", name)
	}
	if !e.mode.IsRegular() {
		c.note("%.200q is left out, because it is a link or a device and not a file.", name)
		return nil
	}
	data, err := e.read(MaxBytes - c.bytes)
	if errors.Is(err, errTooLarge) {
		return err
	} else if err != nil {
		return fmt.Errorf("%.200q cannot be read: %w", name, withoutPath(err))
	}
	if earlier, twice := c.files[name]; twice && !bytes.Equal(earlier.data, data) {
		return fmt.Errorf("two different files are named %.200q", name)
	}
	c.bytes += int64(len(data))
	c.files[name] = file{data, e.mode&0o100 != 0, isArchive(name)}
	if isForeignArchive(name) {
		c.note("%.200q is not unpacked: only .zip, .tar and .tar.gz are.", name)
	}
	if !isArchive(name) {
		return nil
	}
	if nesting == MaxNesting {
		return fmt.Errorf("archives lie within archives more than the limit of %d deep, at %.200q", MaxNesting, name)
	}
	if isZip(name) {
		return c.addZip(name, data, nesting+1)
	}
	return c.addTar(name, data, nesting+1)
}

func (c *Contents) addZip(name string, data []byte, nesting int) error {
	entries, err := listZip(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		c.note("%.200q is not unpacked, because it is damaged or is not a zip.", name)
	}
	for _, e := range entries {
		if err := c.add(name+unpackedSuffix, e, nesting); err != nil {
			return err
		}
	}
	return nil
}

func (c *Contents) addTar(name string, data []byte, nesting int) (err error) {
	var stream io.Reader = bytes.NewReader(data)
	if extension(name) != ".tar" {
		if stream, err = gzip.NewReader(stream); err != nil {
			c.note("%.200q is not unpacked, because it is damaged or is not compressed by gzip.", name)
			return nil
		}
	}
	// What is skipped must still be decompressed, so it has a limit too.
	limited := &io.LimitedReader{R: stream, N: 2 * MaxBytes}
	reader := tar.NewReader(limited)
	for {
		header, err := reader.Next()
		switch {
		case limited.N == 0:
			return errTooLarge
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return fmt.Errorf("%.200q is damaged: %w", name, err)
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		e := entry{archivePath(header.Name), header.FileInfo().Mode(), func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }}
		if header.Typeflag == tar.TypeLink {
			e.mode |= fs.ModeSymlink
		}
		if err := c.add(name+unpackedSuffix, e, nesting); err != nil {
			return err
		}
	}
}

func (c *Contents) note(format string, args ...any) {
	if len(c.Notes) < maxNotes {
		c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
	}
}

func isWritable(name string) bool {
	return len(name) <= maxPathLength && filepath.IsLocal(name) && !strings.ContainsRune(name, 0) &&
		!slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > maxNameLength })
}

// withoutPath keeps the teacher's folders out of a student's page.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func isZip(name string) bool { return extension(name) == ".zip" }

func isTar(name string) bool {
	return extension(name) == ".tar" || extension(name) == ".tgz" || strings.HasSuffix(strings.ToLower(name), ".tar.gz")
}

func isArchive(name string) bool { return isZip(name) || isTar(name) }

func isForeignArchive(name string) bool { return extension(name) == ".rar" || extension(name) == ".7z" }

// Names are the files' paths, in order.
func (c *Contents) Names() []string { return slices.Sorted(maps.Keys(c.files)) }

// Digest changes when a file's name or content does, but not when the same files are zipped again.
func (c *Contents) Digest() string {
	own := map[string][]byte{}
	for name, f := range c.files {
		if !f.unpacked {
			own[name] = f.data
		}
	}
	return fingerprint.Sum(own)
}

// Write puts the files in a folder, which must be new. It makes only plain files and folders.
func (c *Contents) Write(folder string) error {
	for name, f := range c.files {
		data, mode := f.data, os.FileMode(0o644)
		if extension(name) == ".sh" {
			data = asScript(data)
		}
		if f.executable || extension(name) == ".sh" {
			mode = 0o755
		}
		full := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(full), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(full, data, mode); err != nil {
			return err
		}
	}
	return nil
}

// asScript takes out what Windows's editors add, which a shell would read as part of the commands.
func asScript(data []byte) []byte {
	text, _ := io.ReadAll(lines.Decode(bytes.NewReader(data), nil)) // Neither memory nor a decoder fails to be read.
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}
