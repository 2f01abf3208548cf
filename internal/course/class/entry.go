package class

import (
	"cmp"
	"context"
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

// entry is what a student handed in, or did not, with all that the stages so far have found.
type entry struct {
	// submission is nil for a row of the roster that has none.
	submission *submission.Submission
	// row is the student's in the roster, if any. namesake is set if more than one could be.
	row      *roster.Student
	namesake bool

	// key stays the same from run to run. name may be a classmate's too, but label and
	// public are not: label is for the teacher, and public, which may be an alias, for everyone.
	key, name, label, public string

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

func (e entry) playing() bool { return e.status == OK }

func (e entry) stopped(status Status, problem string) entry {
	e.status, e.problem = status, problem
	return e
}

func (e entry) identity() string { return digest(e.key) }

// enrol lists the students, and gives the table whose columns say who they are.
func (w *workshop) enrol(download *submission.Download) (entries []entry, sheet *roster.Gradebook) {
	if download.Single {
		w.notify("%s is read as one student's submission; if it is a class, put every program in its student's own folder", w.Submissions)
	}
	if unused := download.Unused; len(unused) > 0 {
		w.notify("these files belong to no student, and are not used: %.1000s", textfile.OneLine(strings.Join(unused, ", ")))
	}
	sheet = &roster.Gradebook{Headings: []string{"name", "id"}, NameColumns: []int{0}}
	for _, s := range download.Submissions {
		entries = append(entries, entry{submission: s, key: s.Key, name: s.Name, status: OK})
		if textfile.Check(s.Name) != nil {
			w.notify("the name %q is not UTF-8 in the download: name its encoding, as in --encoding windows-1254 or --encoding ibm866", s.Name)
		}
		if s.Platform == submission.Canvas { // Its download has all that it needs to take the grades back.
			sheet.Headings, sheet.PointsPossible = []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}, true
		}
	}
	if w.Gradebook != nil {
		return w.applyGradebook(entries), w.Gradebook
	}
	return entries, sheet
}

// excused leaves a student out of this run, with no grade, for something that is not the student's doing.
func (w *workshop) excused(e entry, cause error) entry {
	w.notify("%s is left without a grade, because %v", e.label, cause)
	return e.stopped(NotRun, "The bot could not be run on the teacher's machine, which is no fault of the submission. "+
		"It has no grade yet.")
}

// excuseUnlessFatal lets the class go on without one student, if the machine can still run the others.
func (w *workshop) excuseUnlessFatal(ctx context.Context, e entry, cause error) (entry, error) {
	if err := cmp.Or(ctx.Err(), w.sandbox.Try(ctx)); err != nil {
		return e, err
	}
	return w.excused(e, cause), nil
}

// sentence gives a message its capital and its full stop.
func sentence(text string) string {
	text = textfile.OneLine(text)
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
