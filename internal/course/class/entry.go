package class

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/course/class/enrol"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/textfile"
)

// Status says whether a student's bot played, or else what stopped it.
type Status string

// The statuses, in the order in which they are found.
const (
	Missing   Status = "missing"
	Refused   Status = "refused"
	NoBot            = Status(build.NoBot)
	Ambiguous        = Status(build.Ambiguous)
	// NotRun is the teacher's machine's doing, such as a compiler that it lacks. The next run tries again.
	NotRun      Status = "not_run"
	BuildFailed        = Status(build.Failed)
	NoStart     Status = "no_start"
	NoMove      Status = "no_move"
	OK          Status = "ok"
)

// entry is what a student or a team handed in, or did not, with all that the stages so far have found.
type entry struct {
	// submission is nil for a row of the roster that has none.
	submission *submission.Submission
	members    []enrol.Member
	// stray is what stands for a row in the grades, if it has no members and cannot be anyone else's on the roster.
	stray []string

	// key stays the same from run to run. title may be a classmate's too, but label and
	// public are not: label is for the teacher, and public, which may be an alias, for everyone.
	key, title, label, public string

	// status is OK until something stops the bot, and then problem says what did.
	status  Status
	problem string
	// files sums up the submission's, and notes say which were left out.
	files string
	notes []string

	bot    *built
	trial  *trial
	grade  *grade.Result
	review *review.Summary
}

func entriesOf(class *enrol.Class) (entries []entry) {
	for _, e := range class.Entries {
		handed := entry{submission: e.Submission, members: e.Members, key: e.Key, title: e.Title, status: OK}
		if len(e.Members) == 0 && !e.Disputed {
			handed.stray = class.Sheet.Stray(e)
		}
		entries = append(entries, handed)
	}
	for _, m := range class.Absent {
		cells := class.Sheet.Rows[m.Row]
		e := entry{members: []enrol.Member{m}, key: fmt.Sprintf("row %q", cells[:min(3, len(cells))]), title: m.Name}
		entries = append(entries, e.stopped(Missing, "Nothing was handed in."))
	}
	return entries
}

func (e entry) playing() bool { return e.status == OK }

func (e entry) stopped(status Status, problem string) entry {
	e.status, e.problem = status, problem
	return e
}

func (e entry) identity() string { return digest(e.key) }

// names are all that the teacher may know it by.
func (e entry) names() []string {
	names := []string{e.key, e.title, e.label}
	for _, m := range e.members {
		names = append(names, textfile.OneLine(m.Name))
	}
	return names
}

// excuse leaves an entry out of this run, with no grade, for something that is not its students' doing.
// It is an error only if the machine cannot run the others either.
func (w *workshop) excuse(ctx context.Context, e entry, cause error) (entry, error) {
	if err := cmp.Or(ctx.Err(), w.sandbox.Try(ctx)); err != nil {
		return e, err
	}
	w.notify("%s is left without a grade, because %v", e.label, cause)
	e.trial, e.grade = nil, nil
	return e.stopped(NotRun, "The bot could not be run on the teacher's machine, which is no fault of the submission. "+
		"It has no grade yet."), nil
}

// student is who gets a grade and a page: one of an entry's members, or the entry itself if it is on no row.
type student struct {
	entry
	enrol.Member
	// page is a name that is safe on any system, and differs between two students of one name.
	page string
}

const noRow = -1

func studentsOf(entries []entry, sheet *enrol.Sheet) (students []student) {
	for _, e := range entries {
		members := e.members
		if len(members) == 0 {
			members = []enrol.Member{{Row: noRow}}
		}
		for _, m := range members {
			identity := e.identity()
			m.Name = cmp.Or(shortName(m.Name), e.title)
			if len(members) > 1 {
				identity = digest(e.key, sheet.Rows[m.Row])
			}
			page := strings.TrimLeft(fmt.Sprintf("%s-%.8s.html", report.FileName(m.Name), identity), "-")
			students = append(students, student{e, m, pagesFolder + "/" + page})
		}
	}
	return students
}

// team is empty for a student who works alone.
func (s student) team() string {
	if s.Name == s.title {
		return ""
	}
	return s.title
}

// sentence gives a message its capital and its full stop.
func sentence(text string) string {
	text = textfile.OneLine(text)
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
