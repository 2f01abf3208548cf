package submission

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Platform is where a submission was downloaded from. It is empty for one that was put in place by hand.
type Platform string

// The platforms whose names for files are understood.
const (
	Moodle Platform = "moodle"
	Canvas Platform = "canvas"
	GitHub Platform = "github"
)

var (
	// moodleName is a folder, or with the file's own name after it a file: Ada Quill_123_assignsubmission_file_bot.py.
	moodleName = regexp.MustCompile(`^(.*)_(\d+)_assignsubmission_[a-z]+(?:_(.*)|(\.zip))?$`)
	// canvasName has the user's number and the upload's: quillada_LATE_340934_208490_bot.py.
	canvasName = regexp.MustCompile(`^(.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// resubmitted is the number that Canvas adds to a name that the student has used before: bot-1.py.
	resubmitted = regexp.MustCompile(`^(.+?)(?:-\d{1,2})+((?:\.tar)?\.[^.]+)?$`)
)

// platformName is what a platform wrote into the name of a file or a folder.
type platformName struct {
	platform            Platform
	student, id, upload string
	late                bool
	// file is the name that the student gave it.
	file string
}

// platformNames has those of the items that a platform named. Any file could look like
// one of Canvas's, so those count only where they are the rule and not a bot's data.
func platformNames(items []item) map[string]platformName {
	names, canvas, code := map[string]platformName{}, 0, false
	for _, it := range items {
		if name, ok := parsePlatformName(it); ok {
			if names[it.name] = name; name.platform == Canvas {
				canvas, code = canvas+1, code || isSource(name.file) || isArchive(name.file)
			}
		}
	}
	if !code && (2*canvas < len(items) || slices.ContainsFunc(items, item.marksBot)) {
		maps.DeleteFunc(names, func(_ string, name platformName) bool { return name.platform == Canvas })
	}
	return names
}

func parsePlatformName(it item) (platformName, bool) {
	name := readable(it.name)
	if leadsOutside(name) {
		return platformName{}, false
	}
	if m := moodleName.FindStringSubmatch(name); m != nil {
		return platformName{platform: Moodle, student: m[1], id: m[2], file: cmp.Or(m[3], "submission"+m[4])}, true
	}
	if m := canvasName.FindStringSubmatch(name); m != nil && !it.folder && len(m[3]+m[4]+m[6]) > 2 && !isDated(m[3], m[4]) {
		return platformName{Canvas, m[1], m[3], m[4], m[2] != "", m[5] + m[6]}, true
	}
	return platformName{}, false
}

// isDated tells results_2026_03_01.csv from a file of Canvas's, which does not begin a number with 0.
func isDated(user, upload string) bool {
	return strings.HasPrefix(user, "0") || len(user) == 4 && len(upload) == 2 && strings.HasPrefix(user, "20") && upload <= "12"
}

func (n platformName) key() string {
	return fmt.Sprintf("%s %s", cmp.Or(n.student, string(n.platform)), n.id)
}

// platformSubmission gathers the files and folders that bear one student's number.
type platformSubmission struct {
	Submission
	// uploads are Canvas's files, by the name that the student gave them.
	uploads map[string][]upload
}

type upload struct {
	platformName
	entry
}

func (s *platformSubmission) add(name platformName, it item) {
	s.Key, s.Name, s.Platform, s.ID = name.key(), cmp.Or(name.student, name.id), name.platform, name.id
	s.Late = s.Late || name.late
	if it.folder {
		s.entries = append(s.entries, it.entries...)
		return
	}
	e := it.entries[0]
	if e.path = name.file; name.platform != Canvas {
		s.entries = append(s.entries, e)
		return
	}
	if s.uploads == nil {
		s.uploads = map[string][]upload{}
	}
	e.path = resubmitted.ReplaceAllString(name.file, "$1$2")
	s.uploads[e.path] = append(s.uploads[e.path], upload{name, e})
}

// finish keeps the last upload of each file.
func (s *platformSubmission) finish() *Submission {
	for _, name := range slices.Sorted(maps.Keys(s.uploads)) {
		uploads := s.uploads[name]
		slices.SortFunc(uploads, func(a, b upload) int {
			return cmp.Or(cmp.Compare(len(b.upload), len(a.upload)), cmp.Compare(b.upload, a.upload), cmp.Compare(len(b.file), len(a.file)))
		})
		s.entries = append(s.entries, uploads[0].entry)
		for _, earlier := range uploads[1:] {
			s.notes = append(s.notes, fmt.Sprintf("%s is left out, because %s was uploaded after it.", earlier.file, uploads[0].file))
		}
	}
	return &s.Submission
}

// classroomPrefix is the "ASSIGNMENT-" that begins the name of every repository from GitHub Classroom. Logins may
// begin alike too, so it is only as much as the name of the class's folder bears out, which may be nothing.
func classroomPrefix(folder string, items []item) (prefix string, cloned bool) {
	var names []string
	for _, it := range items {
		if it.folder {
			names = append(names, readable(it.name))
			cloned = cloned || slices.ContainsFunc(it.entries, func(e entry) bool { return strings.HasPrefix(e.path, ".git") })
		}
	}
	if len(names) < 2 {
		return "", cloned
	}
	if folder = stem(readable(folder)); cloned {
		folder += "-"
	}
	names = append(names, folder)
	first, last, shared := slices.Min(names), slices.Max(names), 0
	for shared < len(first) && first[shared] == last[shared] {
		shared++
	}
	return first[:strings.LastIndexByte(first[:shared], '-')+1], cloned
}
