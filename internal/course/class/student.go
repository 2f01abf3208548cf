package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
)

// Status says whether a student's bot played, or else what stopped it.
type Status string

// The statuses, in the order in which they are found.
const (
	Missing   Status = "missing"
	Refused   Status = "refused"
	NoBot     Status = "no_bot"
	Ambiguous Status = "ambiguous"
	// NotRun is the teacher's machine's doing, such as a compiler that it lacks. The next run tries again.
	NotRun      Status = "not_run"
	BuildFailed Status = "build_failed"
	NoStart     Status = "no_start"
	NoMove      Status = "no_move"
	OK          Status = "ok"
)

// student is a submission, a row of the gradebook, or both.
type student struct {
	submission *submission.Submission
	row        *roster.Student
	// namesake is set for a submission that could belong to more than one row.
	namesake bool

	// key stays the same from run to run. name may be a classmate's too, but label and
	// player are not: label is for the teacher, and player, which may be an alias, for everyone.
	key, name, label, player string

	// status is OK until something stops the bot, and then problem says what did.
	status  Status
	problem string
	notes   []string
	// version is the student's identity and then the submission's. It is empty if that has no bot.
	version string
	recipe  *submission.Recipe

	build  *build
	trial  *trial
	grade  *grade.Result
	review *review.Summary
}

func (s *student) playing() bool { return s.status == OK }

func (s *student) stop(status Status, problem string) { s.status, s.problem = status, problem }

func (s *student) identity() string { return digest(s.key) }

// enrol makes the list of students, and gives each a name of its own.
func (r *run) enrol(download *submission.Download) {
	if r.single = download.Single; r.single {
		r.notify("%s is read as one student's submission; if it is a class, put every program in its student's own folder", r.Submissions)
	}
	if unused := download.Unused; len(unused) > 0 {
		r.notify("these files belong to no student, and are not used: %.1000s", textfile.OneLine(strings.Join(unused, ", ")))
	}
	for _, s := range download.Submissions {
		r.students = append(r.students, &student{submission: s, key: s.Key, name: s.Name, status: OK})
		if textfile.Check(s.Name) != nil {
			r.notify("the name %q is not UTF-8 in the download: name its encoding, as in --encoding windows-1254 or --encoding ibm866", s.Name)
		}
	}
	if r.Gradebook != nil {
		r.applyGradebook()
	}
	sharing := map[string]int{}
	for _, yardstick := range r.yardsticks() {
		sharing[yardstick.Name]++
	}
	for _, s := range r.students {
		s.name = strings.TrimSpace(fmt.Sprintf("%.*s", roster.MaxNameLength, cmp.Or(textfile.OneLine(s.name), "?")))
		sharing[s.name]++
	}
	taken := map[string]bool{}
	for _, s := range r.students {
		mark := ""
		if sharing[s.name] > 1 && s.submission != nil && s.submission.ID != "" {
			mark = fmt.Sprintf(" (%.20s)", s.submission.ID)
		}
		for n := 1; taken[s.name+mark] || sharing[s.name+mark] > 1 || mark != "" && sharing[s.name+mark] > 0; n++ {
			mark = fmt.Sprintf(" (%d)", n)
		}
		s.label = s.name + mark
		s.player, taken[s.label] = s.label, true
	}
	if r.Aliases {
		r.giveAliases()
	}
	slices.SortStableFunc(r.students, func(a, b *student) int { return cmp.Compare(strings.ToLower(a.label), strings.ToLower(b.label)) })
}

// inspectAll finds each submission's bot and version.
func (r *run) inspectAll(ctx context.Context) error {
	return r.each(ctx, lane{cores: r.Match.Concurrency, quiet: true}, "reading", r.where((*student).playing), func(ctx context.Context, s *student) error {
		contents, err := s.submission.Unpack()
		if err != nil {
			s.stop(Refused, sentence("the submission is refused: "+err.Error()))
			return nil
		}
		s.recipe, err = contents.FindBot()
		if s.notes = contents.Notes; errors.Is(err, submission.ErrAmbiguous) {
			s.stop(Ambiguous, sentence(err.Error()))
			return nil
		} else if err != nil {
			s.stop(NoBot, strings.Join(append([]string{sentence(err.Error())}, s.notes...), " "))
			s.notes = nil
			return nil
		}
		s.version = r.versionOf(s, contents)
		for _, tool := range s.recipe.Tools {
			if err := r.sandbox.Has(ctx, tool); err != nil {
				r.excuse(s, err)
				break
			}
		}
		return nil
	})
}

func (r *run) versionOf(s *student, contents *submission.Contents) string {
	return s.identity() + "-" + digest(contents.Digest(), s.recipe.Build, s.recipe.Run, r.NoSandbox, r.Shared)
}

// excuse leaves a student out of this run, with no grade, for something that is not the student's doing.
func (r *run) excuse(s *student, cause error) {
	r.notify("%s is left without a grade, because %v", s.label, cause)
	s.stop(NotRun, "The bot could not be run on the teacher's machine, which is no fault of the submission. It has no grade yet.")
}

// dropUnwanted forgets the versions that students have replaced, and those that --redo names.
// What a withdrawn student left is kept, so that a run on the wrong download destroys nothing.
func (r *run) dropUnwanted(context.Context) error {
	if r.Match.Shards > 0 {
		return nil
	}
	wanted := map[string]string{}
	for _, s := range r.where(func(s *student) bool { return s.version != "" }) {
		wanted[s.identity()] = s.version
	}
	for _, name := range r.Redo {
		named := r.where(func(s *student) bool { return slices.Contains([]string{s.name, s.label}, textfile.OneLine(name)) })
		if len(named) == 0 {
			return fmt.Errorf("--redo: no student is named %q; %s has the names", name, overviewFile)
		}
		for _, s := range named {
			wanted[s.identity()] = ""
		}
	}
	return r.store.drop(func(version string) bool {
		identity, _, _ := strings.Cut(version, "-")
		current, known := wanted[identity]
		return known && version != current
	})
}

// sentence gives a message its capital and its full stop.
func sentence(text string) string {
	text = textfile.OneLine(text)
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
