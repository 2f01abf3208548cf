package submission

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/format/textfile"
)

// longestSource is as much of a file as is read to tell what it is.
const longestSource = 1 << 20

// item is a file or a folder at the top of a listing.
type item struct {
	name   string
	folder bool
	// entries are the file itself, or all within the folder, with paths that start inside it.
	entries []entry
}

func topItems(entries []entry, encoding textfile.Encoding) []item {
	byName := map[string]*item{}
	for _, e := range entries {
		name, within, isWithin := strings.Cut(e.path, "/")
		if leadsOutside(name + "/") {
			name, isWithin = e.path, false
		} else if folders.IsClutter(name) {
			continue
		}
		if byName[name] == nil {
			byName[name] = &item{name: readable(name, encoding)}
		}
		it := byName[name]
		it.folder = it.folder || isWithin || e.mode.IsDir()
		if isWithin {
			e.path = within
		}
		if isWithin || !e.mode.IsDir() {
			it.entries = append(it.entries, e)
		}
	}
	items := make([]item, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		items = append(items, *byName[name])
	}
	return items
}

// split reads a download as a class, unless it is plainly one student's project. It looks inside a lone folder or
// archive, which may be a wrapper around either.
func (d *Download) split(name string, entries []entry, options Options) error {
	top := topItems(entries, options.Encoding)
	if len(top) == 0 {
		return errors.New("holds no submission")
	}
	name = readable(name, nil)
	if !options.One {
		found, err := d.findClass(name, top, options)
		if found || err != nil {
			return err
		}
		// A class's folder may have one student so far, who must keep this key when others join.
		d.Submissions, d.Unused = asClass(name, top, options.Patterns)
		if d.file == nil && len(d.Submissions) > 0 && !slices.ContainsFunc(top, item.marksProject) {
			return nil
		}
	}
	d.Submissions = []*Submission{{Key: stem(name), Name: stem(name), Parts: []string{name}, entries: entries}}
	d.Single, d.Unused = true, nil
	return nil
}

func (d *Download) findClass(folder string, items []item, options Options) (found bool, err error) {
	isKnown := func(s *Submission) bool {
		return s.Platform == Moodle || s.Platform == Canvas || options.OnRoster != nil && options.OnRoster(s)
	}
	var passedOver []string
	for depth := range 2 * MaxNesting {
		submissions, unused := asClass(folder, items, options.Patterns)
		mark := slices.IndexFunc(items, item.marksProject)
		lone := loneParcel(items)
		// In a folder, but not in an archive, a lone folder is as likely to be a student's as a wrapper.
		isTop := depth == 0 || d.file != nil
		switch {
		case slices.ContainsFunc(submissions, isKnown), mark < 0 && lone < 0 && isTop && len(submissions) > 1:
			d.Submissions, d.Unused = submissions, slices.Concat(unused, passedOver)
			return true, nil
		case mark >= 0 || lone < 0:
			return false, checkIsProject(folder, items, mark)
		}
		for _, it := range slices.Delete(slices.Clone(items), lone, lone+1) {
			passedOver = append(passedOver, it.name)
		}
		folder, items = items[lone].name, topItems(items[lone].inside(), options.Encoding)
	}
	return false, nil
}

// checkIsProject refuses what could as well be a class. The item at mark, if any, is a sign of a project.
func checkIsProject(folder string, items []item, mark int) error {
	var bots []string
	for _, it := range items {
		if len(bots) < 2 && !it.marksProject() && it.holdsBot() {
			bots = append(bots, it.name)
		}
	}
	if len(bots) < 2 {
		return nil
	}
	cure := fmt.Sprintf("give the path of %q itself", folder)
	if mark >= 0 {
		cure = fmt.Sprintf("take %q out of it", items[mark].name)
	}
	return fmt.Errorf("could be one student's work, or a class that has %q and %q. "+
		"If it is one student's, add --one. If it is a class, give its --roster, or %s", bots[0], bots[1], cure)
}

// loneParcel is the place of the only folder or archive, if no program lies beside it, or else -1.
func loneParcel(items []item) int {
	first := slices.IndexFunc(items, item.isParcel)
	hasProgram := slices.ContainsFunc(items, func(it item) bool { return !it.folder && isProgram(it.name) })
	if hasProgram || slices.ContainsFunc(items[first+1:], item.isParcel) {
		return -1
	}
	return first
}

func (it item) isHidden() bool { return strings.HasPrefix(it.name, ".") || leadsOutside(it.name) }

func (it item) isReport() bool { return !it.folder && isReport(it.name) }

// isParcel tells a folder or an archive.
func (it item) isParcel() bool {
	if it.isHidden() || it.folder || isArchive(it.name) || !it.entries[0].mode.IsRegular() {
		return !it.isHidden() && (it.folder || isArchive(it.name))
	}
	head, _ := it.entries[0].read(longestSource) // Unpack reports a file that cannot be read.
	_, ok := identify(it.name, inMemory(head))
	return ok
}

// inside lists a folder or an archive. Of any other file, it is the file itself.
func (it item) inside() []entry {
	if it.folder || !it.entries[0].mode.IsRegular() {
		return it.entries
	}
	data, err := it.entries[0].read(MaxBytes)
	a, ok := identify(it.name, inMemory(data))
	if err != nil || !ok {
		return it.entries
	}
	entries, err := a.list(MaxBytes)
	if err != nil {
		return it.entries
	}
	return entries
}

// marksProject reports whether it is what lies at the top of one student's project.
func (it item) marksProject() bool {
	return namesBot(it.name) || slices.Contains([]string{"src", "build.sh", "go.mod"}, it.name)
}

func namesBot(name string) bool {
	if isProgram(name) {
		name = stem(name)
	}
	return name == "run.sh" || strings.EqualFold(name, "bot") || strings.EqualFold(name, "main")
}

// holdsBot knows a bot by its name, or by the reply that every bot must give.
func (it item) holdsBot() bool {
	return (isProgram(it.name) || it.isParcel()) && slices.ContainsFunc(it.inside(), func(e entry) bool {
		if !e.mode.IsRegular() || inClutter(e.path) {
			return false
		}
		if !isProgram(e.path) {
			return namesBot(path.Base(e.path)) || isArchive(e.path)
		}
		code, _ := e.read(longestSource) // Unpack reports a file that cannot be read.
		return namesBot(path.Base(e.path)) || bytes.Contains(code, []byte("ugiok"))
	})
}

// asClass makes a submission of each student's files from a platform, and of each other parcel, program or report.
// A report goes with the work of its name, if there is any.
func asClass(folder string, items []item, patterns []string) (submissions []*Submission, unused []string) {
	told, items := fromPatterns(items, patterns)
	submissions, items = fromPlatforms(items)
	submissions = append(submissions, told...)
	taken := map[string]bool{}
	for _, s := range submissions {
		taken[s.Key] = true
	}
	var byHand []item
	for _, it := range items {
		isLoneFile := !it.isHidden() && (it.isReport() || isProgram(it.name) && !namesBot(it.name))
		if isLoneFile || it.isParcel() {
			byHand = append(byHand, it)
		} else if !strings.HasPrefix(it.name, ".") || leadsOutside(it.name) {
			unused = append(unused, it.name)
		}
	}
	assignment, cloned := classroomPrefix(folder, byHand)
	reports := slices.DeleteFunc(slices.Clone(byHand), func(it item) bool { return !it.isReport() })
	named := map[string]*Submission{}
	for _, it := range append(slices.DeleteFunc(byHand, item.isReport), reports...) {
		s := &Submission{Name: it.name, Parts: []string{it.name}, entries: it.entries}
		if !it.folder {
			s.Name = stem(s.Name)
		}
		if work := named[s.Name]; work != nil && it.isReport() {
			work.Parts = append(work.Parts, it.name) // Its text is of no use to a bot.
			continue
		}
		named[s.Name] = s
		s.Key = s.Name
		for n := 2; taken[s.Key]; n++ {
			s.Key = fmt.Sprintf("%s (%d)", s.Name, n)
		}
		login, hasPrefix := strings.CutPrefix(s.Name, assignment)
		if hasPrefix && (assignment != "" || cloned) && login != "" {
			s.Name, s.Platform = login, GitHub
		}
		submissions, taken[s.Key] = append(submissions, s), true
	}
	return submissions, unused
}

// IsLooseProgram reports whether the submission is one program that lay by itself in the download.
func (s *Submission) IsLooseProgram() bool { return s.Platform == "" && isProgram(s.Parts[0]) }

// readable composes accents, which macOS takes apart. It decodes a name that is not UTF-8, or else marks its bytes.
func readable(name string, encoding textfile.Encoding) string {
	if encoding != nil && !utf8.ValidString(name) {
		name, _ = encoding.NewDecoder().String(name) // A decoder marks bad bytes, and does not fail.
	}
	return norm.NFC.String(strings.ToValidUTF8(name, "\uFFFD"))
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isProgram(name string) bool {
	extensions := []string{".py", ".java", ".c", ".cpp", ".cc", ".cxx", ".js", ".mjs", ".cjs", ".go"}
	return slices.Contains(extensions, extension(name))
}

func isReport(name string) bool { return extension(name) == ".pdf" || extension(name) == ".docx" }

// stem is the name of an archive, a program or a report without its extension. Any other name is left whole.
func stem(name string) string {
	if !isArchive(name) && !isProgram(name) && !isReport(name) {
		return name
	}
	bare := strings.TrimSuffix(name, path.Ext(name))
	if extension(bare) == ".tar" {
		bare = strings.TrimSuffix(bare, path.Ext(bare))
	}
	return cmp.Or(bare, name)
}
