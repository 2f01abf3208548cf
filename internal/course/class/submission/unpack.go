package submission

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/textfile"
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
	// folders are those that the download lists. A build may need one that is empty, such as bin.
	folders []string
	bytes   int64
	count   int
}

type file struct {
	data []byte
	// unpacked is set for an archive, whose files lie beside it.
	unpacked bool
}

// Refusal says, in words for the student, why a whole submission is refused.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

// Unpack reads the files, and those of the archives among them. It writes nothing.
// An error is a *[Refusal] if the student caused it. Any other is the machine's, or the download's.
func (s *Submission) Unpack() (*Contents, error) {
	c := &Contents{files: map[string]file{}, Notes: slices.Clone(s.notes)}
	for _, e := range s.entries {
		if err := c.add("", e, 0); err != nil {
			return nil, err
		}
	}
	for name, earlier := range s.earlierNames {
		if f, ok := c.files[name]; ok {
			c.files[earlier] = f
		}
	}
	c.decodeNames(s.encoding)
	for _, name := range c.Names() {
		if !isWritable(name) {
			return nil, refuse("the name %.200q is too long, or cannot be a file's", name)
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, clash := c.files[folder]; clash {
				return nil, refuse("%.200q is both a file and a folder", folder)
			}
		}
	}
	return c, nil
}

func (c *Contents) add(folder string, e entry, nesting int) error {
	if leadsOutside(e.path) {
		return refuse("the archive has a file named %.200q, which leads outside its folder", e.path)
	}
	if inClutter(e.path) {
		return nil
	}
	name := path.Join(folder, norm.NFC.String(e.path))
	if e.mode.IsDir() {
		if len(c.folders) < MaxFiles && utf8.ValidString(name) && isWritable(name) {
			c.folders = append(c.folders, name)
		}
		return nil
	}
	c.count++
	if c.count > MaxFiles {
		return refuse("unpacked, the submission has more than the limit of %d files", MaxFiles)
	}
	if !e.mode.IsRegular() {
		c.note("%.200q is left out, because it is a link or a device and not a file.", name)
		return nil
	}
	data, err := e.read(MaxBytes - c.bytes)
	earlier, twice := c.files[name]
	switch {
	case errors.Is(err, errTooLarge):
		return err
	case err != nil && (nesting > 0 || errors.Is(err, errPassword)):
		return refuse("%.200q cannot be read: %v", name, err)
	case err != nil:
		return fmt.Errorf("%.200q cannot be read from the download: %w", name, err)
	case twice && !bytes.Equal(earlier.data, data):
		return refuse("two different files are named %.200q", name)
	}
	c.bytes += int64(len(data))
	unpacked, err := c.addArchive(name, data, nesting+1)
	c.files[name] = file{data, unpacked}
	return err
}

// addArchive adds the files that lie within a file, if it is an archive.
func (c *Contents) addArchive(name string, data []byte, nesting int) (unpacked bool, err error) {
	a, ok := identify(name, inMemory(data))
	if !ok {
		if isArchive(name) {
			c.note("%.200q is not unpacked, because it is damaged or is no archive.", name)
		}
		return false, nil
	}
	if nesting > MaxNesting {
		return false, refuse("archives lie within archives more than the limit of %d deep, at %.200q", MaxNesting, name)
	}
	entries, err := a.list(MaxBytes - c.bytes)
	if errors.Is(err, errTooLarge) {
		return false, errTooLarge
	} else if err != nil {
		c.note("%.200q is not unpacked, because it is damaged or has a password: %.200s.", name, err)
		return false, nil
	}
	for _, e := range entries {
		if err := c.add(name+unpackedSuffix, e, nesting); err != nil {
			return false, err
		}
	}
	return true, nil
}

// decodeNames gives UTF-8 names to files from a zip that Windows made, which does not say its code page.
// The page is the one in which the programs speak of such a file. If none does, the spelling is of no consequence.
func (c *Contents) decodeNames(given textfile.Encoding) {
	const mostTried = 20
	names := slices.DeleteFunc(c.Names(), utf8.ValidString)
	pages := textfile.DOSPages()
	if given != nil {
		pages = slices.Insert(pages, 0, given)
	}
	spokenOf := slices.IndexFunc(pages, func(page textfile.Encoding) bool {
		return slices.ContainsFunc(names[:min(len(names), mostTried)], func(name string) bool {
			return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
				return !utf8.ValidString(part) && c.speaksOf(stem(readable(part, page)))
			})
		})
	})
	for _, name := range names {
		parts := strings.Split(name, "/")
		for i, part := range parts {
			parts[i] = readable(part, pages[max(spokenOf, 0)])
		}
		c.files[path.Join(parts...)] = c.files[name]
		delete(c.files, name)
	}
}

func (c *Contents) speaksOf(word string) bool {
	for name, f := range c.files {
		isCode := isProgram(name) || extension(name) == ".sh"
		if isCode && bytes.Contains(f.data[:min(len(f.data), longestSource)], []byte(word)) {
			return true
		}
	}
	return false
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

// Names are the files' paths, in order.
func (c *Contents) Names() []string { return slices.Sorted(maps.Keys(c.files)) }

// emptyFolders have no file in or below them, and no file stands in their way.
func (c *Contents) emptyFolders() []string {
	filled := map[string]bool{".": true}
	for name := range c.files {
		for folder := path.Dir(name); !filled[folder]; folder = path.Dir(folder) {
			filled[folder] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.folders), func(folder string) bool {
		for above := folder; above != "."; above = path.Dir(above) {
			if _, isFile := c.files[above]; isFile {
				return true
			}
		}
		return filled[folder]
	})
}

// Digest changes when a name or a file's content does, but not when the same files are zipped again.
func (c *Contents) Digest() string {
	own := map[string][]byte{}
	for _, folder := range c.emptyFolders() {
		own[folder+"/"] = nil
	}
	for name, f := range c.files {
		if !f.unpacked {
			own[name] = f.data
		}
	}
	return fingerprint.Sum(own)
}

// Write puts the files in a folder, which must be new. It makes only plain files and folders.
func (c *Contents) Write(folder string) error {
	for _, name := range c.emptyFolders() {
		if err := os.MkdirAll(filepath.Join(folder, filepath.FromSlash(name)), 0o755); err != nil {
			return err
		}
	}
	for name, f := range c.files {
		full := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(full), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(full, f.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
