package submission

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Platform is where a submission was downloaded from. It is empty for one that was put in place by hand.
type Platform string

// The platforms whose names for files are understood.
const (
	Moodle Platform = "moodle"
	Canvas Platform = "canvas"
	GitHub Platform = "github"
)

type patterns struct{ moodle, canvas, anonymous, renamed *regexp.Regexp }

var pattern = sync.OnceValue(func() patterns {
	const upload = `_(?:(\d+)_(.+)|((?:text|link)\.html))$`
	return patterns{
		// A folder, or a file if its own name follows: Ada Quill_123_assignsubmission_file_bot.py.
		// The default group has no number.
		moodle: regexp.MustCompile(`^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*)|(\.zip))?$`),
		// The user's number and the upload's: quillada_LATE_340934_208490_bot.py.
		canvas:    regexp.MustCompile(`^(.*?)(_LATE|_late)?_([1-9]\d*)` + upload),
		anonymous: regexp.MustCompile(`^(LATE_|late_)?anon_([[:alnum:]]{5})` + upload),
		// A name that the student has used before gets a small number, or after many uploads a UUID.
		renamed: regexp.MustCompile(`^(.+?)-(?:\d\d?|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})` +
			`((?:\.tar)?\.[^.]+)?$`),
	}
})

// part is a file or a folder, with what a platform wrote into its name.
type part struct {
	item
	platform            Platform
	student, id, upload string
	late                bool
	// file is what follows the platform's words.
	file string
}

func parsePart(it item) part {
	moodle := pattern().moodle.FindStringSubmatch(it.name)
	anonymous := pattern().anonymous.FindStringSubmatch(it.name)
	canvas := pattern().canvas.FindStringSubmatch(it.name)
	switch {
	case leadsOutside(it.name):
	case moodle != nil:
		m := moodle
		return part{item: it, platform: Moodle, student: m[1], id: m[2], file: cmp.Or(m[3], "submission"+m[4])}
	case it.folder:
	case anonymous != nil:
		m := anonymous
		return part{it, Canvas, "anon " + m[2], "", m[3], m[1] != "", m[4] + m[5]}
	case canvas != nil && len(canvas[3]+canvas[4]+canvas[6]) > 2 && !isDate(canvas[3], canvas[4]):
		m := canvas
		return part{it, Canvas, m[1], m[3], m[4], m[2] != "", m[5] + m[6]}
	}
	return part{item: it}
}

// isDate tells results_2026_03_01.csv from a file of Canvas's.
func isDate(year, month string) bool {
	return len(year) == 4 && strings.HasPrefix(year, "20") && len(month) == 2 && month <= "12"
}

func (p part) key() string {
	return strings.TrimSpace(cmp.Or(p.student, string(p.platform)) + " " + p.id)
}

// fromPlatforms gathers the items that a platform named, by student. Any file could look like
// one of Canvas's, so those count only where they are the rule and not a bot's data.
func fromPlatforms(items []item) (submissions []*Submission, others []item) {
	var parts []part
	canvasFiles, canvasCode := 0, false
	for _, it := range items {
		p := parsePart(it)
		parts = append(parts, p)
		if p.platform == Canvas {
			canvasFiles, canvasCode = canvasFiles+1, canvasCode || isProgram(p.file) || isArchive(p.file)
		}
	}
	isCanvas := canvasCode || 2*canvasFiles >= len(items) && !slices.ContainsFunc(items, item.marksProject)
	byKey := map[string][]part{}
	for _, p := range parts {
		if p.platform == Moodle || p.platform == Canvas && isCanvas {
			byKey[p.key()] = append(byKey[p.key()], p)
		} else {
			others = append(others, p.item)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if len(byKey) == 1 && onlyLooksLikeCanvas(byKey[key]) {
			return nil, items
		}
		submissions = append(submissions, gather(byKey[key]))
	}
	return submissions, others
}

// onlyLooksLikeCanvas is for a download that would be a single user's. With two bots it is more likely a class whose
// files begin with a course's number, as in cs_101_2024001_bot.py.
func onlyLooksLikeCanvas(parts []part) bool {
	bots := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.platform != Canvas || !p.holdsBot() })
	return len(bots) > 1
}

func gather(parts []part) *Submission {
	first := parts[0]
	s := &Submission{Key: first.key(), Name: cmp.Or(first.student, first.id), Platform: first.platform, ID: first.id}
	// Where two of Canvas's downloads were unpacked in one folder, a file's later upload counts.
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(len(b.upload), len(a.upload)), cmp.Compare(b.upload, a.upload))
	})
	seen := map[string]bool{}
	for _, p := range parts {
		s.Parts, s.Late = append(s.Parts, p.name), s.Late || p.late
		switch {
		case p.folder:
			s.entries = append(s.entries, p.entries...)
		case seen[p.file] && p.platform == Canvas:
			s.notes = append(s.notes, fmt.Sprintf("An earlier upload of %.200q is left out.", p.file))
		default:
			s.entries = append(s.entries, entry{p.file, p.entries[0].mode, p.entries[0].open})
		}
		seen[p.file] = true
	}
	if s.Platform == Canvas {
		s.restoreNames()
	}
	return s
}

// restoreNames undoes Canvas's renaming, unless two files would get one name, or the code uses the name as it is.
// Data such as book-6.txt may never have been renamed, so it is there under both names.
func (s *Submission) restoreNames() {
	earlier := func(name string) string { return pattern().renamed.ReplaceAllString(name, "$1$2") }
	claims := map[string]int{}
	for _, e := range s.entries {
		claims[earlier(e.path)]++
	}
	s.earlierNames = map[string]string{}
	for i, e := range s.entries {
		name := earlier(e.path)
		switch {
		case name == e.path || claims[name] > 1:
		case isProgram(name) || isArchive(name) || extension(name) == ".sh":
			if !s.uses(e.path) {
				s.entries[i].path = name
			}
		default:
			s.earlierNames[e.path] = name
		}
	}
}

// uses reports whether a program or a script has a file's name in it.
func (s *Submission) uses(name string) bool {
	return slices.ContainsFunc(s.entries, func(e entry) bool {
		isCode := isProgram(e.path) || extension(e.path) == ".sh"
		if !isCode || e.path == name || !e.mode.IsRegular() {
			return false
		}
		code, _ := e.read(longestSource) // Unpack reports a file that cannot be read.
		return bytes.Contains(code, []byte(name))
	})
}

// fromPatterns gathers the loose files that each pattern fits, under the names that its last star stands for.
// A file that two patterns fit goes to neither.
func fromPatterns(items []item, patterns []string) (submissions []*Submission, others []item) {
	var forms []*regexp.Regexp
	for _, text := range patterns {
		form := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")), `\*`, "(.+?)")
		forms = append(forms, regexp.MustCompile("(?i)^"+form+"$"))
		submissions = append(submissions, &Submission{Key: text, Name: text})
	}
	for _, it := range items {
		fits := func(form *regexp.Regexp) bool { return form.MatchString(it.name) }
		i := slices.IndexFunc(forms, fits)
		if it.folder || it.isHidden() || i < 0 || slices.ContainsFunc(forms[i+1:], fits) {
			others = append(others, it)
			continue
		}
		stars, file, s := forms[i].FindStringSubmatch(it.name), it.entries[0], submissions[i]
		file.path = stars[len(stars)-1]
		s.Parts, s.entries = append(s.Parts, it.name), append(s.entries, file)
	}
	return slices.DeleteFunc(submissions, func(s *Submission) bool { return s.Parts == nil }), others
}

// classroomPrefix is the "ASSIGNMENT-" that begins the name of every repository from GitHub Classroom. Logins may
// begin alike too, so it is only as much as the name of the class's folder bears out, which may be nothing.
func classroomPrefix(folder string, items []item) (prefix string, cloned bool) {
	isGits := func(e entry) bool { return strings.HasPrefix(e.path, ".git") }
	var names []string
	for _, it := range items {
		if it.folder {
			names = append(names, it.name)
			cloned = cloned || slices.ContainsFunc(it.entries, isGits)
		}
	}
	if len(names) < 2 {
		return "", cloned
	}
	folder = stem(folder)
	if cloned {
		folder += "-"
	}
	names = append(names, folder)
	first, last, shared := slices.Min(names), slices.Max(names), 0
	for shared < len(first) && first[shared] == last[shared] {
		shared++
	}
	return first[:strings.LastIndexByte(first[:shared], '-')+1], cloned
}
