// Package submission reads what students handed in: it splits a platform's download
// by student, unpacks each part within limits, and finds the bot in it.
package submission

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/format/textfile"
)

// Submission is what one student handed in.
type Submission struct {
	// Key tells it from the others, and stays the same when the student resubmits.
	Key string
	// Name is what the download calls the student. Two may have the same.
	Name     string
	Platform Platform
	// ID is Moodle's number for the participant, or Canvas's for the user.
	ID   string
	Late bool

	entries []entry
	notes   []string
}

// Download is the submissions in a zip or a folder, in the order of their keys. Close it when they have been unpacked.
type Download struct {
	Submissions []*Submission
	// Single is set if it is one student's own zip or folder, and not a class's.
	Single bool
	// Unused names what belongs to no student.
	Unused []string

	file *os.File
}

// Open lists a download, and unpacks no submission yet. The folder of results is no part of it, wherever that lies.
// The encoding, which may be nil, is for names that are not UTF-8, as in a zip that Windows made.
func Open(source, results string, encoding textfile.Encoding) (*Download, error) {
	full, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	d := &Download{}
	entries, err := d.list(full, results)
	if err != nil {
		d.Close()
		return nil, err
	}
	for i, e := range entries {
		if encoding != nil && !utf8.ValidString(e.path) {
			entries[i].path, _ = encoding.NewDecoder().String(e.path) // A decoder marks bad bytes, and does not fail.
		}
	}
	d.split(filepath.Base(full), entries)
	if len(d.Submissions) == 0 {
		d.Close()
		return nil, fmt.Errorf("%s holds no submission", source)
	}
	slices.SortFunc(d.Submissions, func(a, b *Submission) int { return cmp.Compare(a.Key, b.Key) })
	return d, nil
}

// Close lets go of the zip, if it is one.
func (d *Download) Close() {
	if d.file != nil {
		_ = d.file.Close() // only read
	}
}

func (d *Download) list(source, results string) ([]entry, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	name := filepath.Base(source)
	switch {
	case info.IsDir():
		if source, err = filepath.EvalSymlinks(source); err != nil {
			return nil, err
		}
		resultsInfo, _ := os.Stat(results) // It may not exist yet.
		return listFolder(source, resultsInfo)
	case isSource(name) || isTar(name):
		return []entry{{path: name, mode: info.Mode(), open: func() (io.ReadCloser, error) { return os.Open(source) }}}, nil
	}
	if d.file, err = os.Open(source); err != nil {
		return nil, err
	}
	entries, err := listZip(d.file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s is not a folder or a whole zip: %w", source, err)
	}
	return entries, nil
}

// item is a file or a folder at the top of a listing.
type item struct {
	name   string
	folder bool
	// entries are the file itself, or all within the folder, with paths that start inside it.
	entries []entry
}

func topItems(entries []entry) []item {
	byName := map[string]*item{}
	for _, e := range entries {
		name, within, isWithin := strings.Cut(e.path, "/")
		if leadsOutside(name + "/") {
			name, isWithin = e.path, false
		} else if folders.IsClutter(name) {
			continue
		}
		if byName[name] == nil {
			byName[name] = &item{name: name}
		}
		it := byName[name]
		if it.folder = it.folder || isWithin || e.mode.IsDir(); isWithin {
			e.path = within
		} else if e.mode.IsDir() {
			continue
		}
		it.entries = append(it.entries, e)
	}
	items := make([]item, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		items = append(items, *byName[name])
	}
	return items
}

// isParcel reports whether it could be a student's, in a class that was put together by hand.
func (it item) isParcel() bool {
	return !strings.HasPrefix(it.name, ".") && !leadsOutside(it.name) && (it.folder || isArchive(it.name) || isForeignArchive(it.name))
}

// inside lists a folder or a zip.
func (it item) inside() (entries []entry, ok bool) {
	if it.folder {
		return it.entries, true
	}
	if !isZip(it.name) || !it.entries[0].mode.IsRegular() {
		return nil, false
	}
	data, err := it.entries[0].read(MaxBytes)
	if err == nil {
		entries, err = listZip(bytes.NewReader(data), int64(len(data)))
	}
	return entries, err == nil
}

// split looks for a class at the top, and then inside a lone folder or zip. What holds no class is one student's.
func (d *Download) split(name string, entries []entry) {
	items, folder := topItems(entries), name
	var passedOver []string
	for range 2 * MaxNesting {
		if isClass(items) {
			d.splitClass(folder, items)
			d.Unused = append(d.Unused, passedOver...)
			return
		}
		parcels := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return !it.isParcel() })
		if len(parcels) != 1 || slices.ContainsFunc(items, item.marksBot) {
			break
		}
		inner, ok := parcels[0].inside()
		if !ok {
			break
		}
		for _, it := range items {
			if !it.isParcel() {
				passedOver = append(passedOver, it.name)
			}
		}
		items, folder = topItems(inner), parcels[0].name
	}
	if top := topItems(entries); len(top) == 1 && top[0].isParcel() && !top[0].marksBot() && !isArchive(name) {
		// A class of one, so far: the student keeps this key when others join.
		d.splitClass(name, top)
	} else if len(top) > 0 {
		name = stem(readable(name))
		d.Submissions, d.Single = []*Submission{{Key: name, Name: name, entries: entries}}, true
	}
}

// marksBot reports whether it is what lies at the top of one student's project.
func (it item) marksBot() bool {
	if it.folder {
		return it.name == "src"
	}
	return hasBotName(it.name) || slices.Contains([]string{runScript, buildScript, "go.mod"}, it.name)
}

func isClass(items []item) bool {
	if len(platformNames(items)) > 0 {
		return true
	}
	parcels := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return !it.isParcel() })
	needed := 2
	if slices.ContainsFunc(items, item.marksBot) {
		needed = 3 // The teacher's own starter may lie beside the class.
	} else if !slices.ContainsFunc(items, func(it item) bool { return !it.isParcel() && isSource(it.name) }) {
		return len(parcels) >= needed
	}
	for _, it := range parcels {
		if it.holdsBot() {
			if needed--; needed == 0 {
				return true
			}
		}
	}
	return false
}

// projectFolders are the parts of one student's project that may speak the protocol too.
var projectFolders = []string{"src", "lib", "test", "tests", "old", "examples", "scripts", "tools"}

// holdsBot reports whether a parcel looks like a whole submission, and not like a part of one.
func (it item) holdsBot() bool {
	return !it.folder || slices.ContainsFunc(it.entries, func(e entry) bool {
		name := path.Base(e.path)
		return hasBotName(name) || name == runScript || isArchive(name)
	}) || !slices.Contains(projectFolders, strings.ToLower(it.name)) && slices.ContainsFunc(it.entries, speaksUGI)
}

// speaksUGI knows a bot, whatever its name, by the reply that every bot must give.
func speaksUGI(e entry) bool {
	const longestSource = 1 << 20
	if !isSource(e.path) || !e.mode.IsRegular() {
		return false
	}
	code, _ := e.read(longestSource) // Unpack reports a file that cannot be read.
	return bytes.Contains(code, []byte("ugiok"))
}

func (d *Download) splitClass(folder string, items []item) {
	var byHand []item
	names, byKey := platformNames(items), map[string]*platformSubmission{}
	for _, it := range items {
		if name, ok := names[it.name]; ok {
			if byKey[name.key()] == nil {
				byKey[name.key()] = &platformSubmission{}
			}
			byKey[name.key()].add(name, it)
		} else if it.isParcel() || isLoneSubmission(it.name) {
			byHand = append(byHand, it)
		} else if !strings.HasPrefix(it.name, ".") || leadsOutside(it.name) {
			d.Unused = append(d.Unused, it.name)
		}
	}
	taken := map[string]bool{}
	for key, s := range byKey {
		d.Submissions, taken[key] = append(d.Submissions, s.finish()), true
	}
	assignment, cloned := classroomPrefix(folder, byHand)
	for _, it := range byHand {
		s := &Submission{Name: readable(it.name), entries: it.entries}
		if !it.folder {
			s.Name = stem(s.Name)
		}
		s.Key = s.Name
		for n := 2; taken[s.Key]; n++ {
			s.Key = fmt.Sprintf("%s (%d)", s.Name, n)
		}
		if login, ok := strings.CutPrefix(s.Name, assignment); ok && (assignment != "" || cloned) && login != "" {
			s.Name, s.Platform = login, GitHub
		}
		d.Submissions, taken[s.Key] = append(d.Submissions, s), true
	}
}

// isLoneSubmission reports whether a file beside the students' folders is itself a student's, such as ada.py.
func isLoneSubmission(name string) bool {
	return !leadsOutside(name) && !strings.HasPrefix(name, ".") &&
		(isSource(name) && !hasBotName(name) || slices.Contains([]string{".pdf", ".docx"}, extension(name)))
}

// readable composes accents, which macOS takes apart, and marks the bytes of a name that is not UTF-8.
func readable(name string) string { return norm.NFC.String(strings.ToValidUTF8(name, "\uFFFD")) }

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// stem is the name of an archive, a program or a report without its extension. Any other name is left whole.
func stem(name string) string {
	if strings.HasSuffix(strings.ToLower(name), ".tar.gz") {
		return name[:len(name)-len(".tar.gz")]
	}
	if isArchive(name) || isForeignArchive(name) || isSource(name) || isLoneSubmission(name) {
		return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
	}
	return name
}
