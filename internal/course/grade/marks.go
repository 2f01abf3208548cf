package grade

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const mostMarks = 1_000_000

// Marks are what each step is worth, by its name. One that is not named is worth nothing, and with no Marks each is
// worth 1.
type Marks map[string]float64

// UnmarshalText reads "rules=10,search=35", and adds it to any marks that are there.
// Spaces or semicolons may part the steps too, and a colon may stand for the equals sign.
func (m *Marks) UnmarshalText(text []byte) error {
	if *m == nil {
		*m = Marks{}
	}
	list := regexp.MustCompile(`\s*[=:]\s*`).ReplaceAllString(strings.TrimSpace(string(text)), "=")
	if strings.HasSuffix(list, ",") { // A shell has most likely cut it at a space.
		return errors.New("the list ends in a comma: write it with no spaces, as in rules=10,search=32.5")
	}
	for _, part := range regexp.MustCompile(`[\s,;]+`).Split(list, -1) {
		step, value, _ := strings.Cut(part, "=")
		step = strings.ToLower(step)
		marks, err := strconv.ParseFloat(value, 64)
		inRange := marks >= 0 && marks <= mostMarks
		switch {
		case err != nil || !inRange:
			return fmt.Errorf("%.40q is not a step and its marks, as in rules=10,search=32.5", part)
		case !slices.Contains(StepNames(), step):
			return fmt.Errorf("there is no step %.40q: use %s", step, strings.Join(StepNames(), ", "))
		case m.names(step):
			return fmt.Errorf("%s is given twice", step)
		}
		(*m)[step] = marks
	}
	return nil
}

// String is the marks as [Marks.UnmarshalText] reads them.
func (m Marks) String() string {
	var parts []string
	for _, step := range StepNames() {
		if m.names(step) {
			parts = append(parts, step+"="+strconv.FormatFloat(m[step], 'f', -1, 64))
		}
	}
	return strings.Join(parts, ",")
}

func (m Marks) names(step string) bool {
	_, named := m[step]
	return named
}

func (m Marks) of(step string) float64 {
	if len(m) == 0 {
		return 1
	}
	return m[step]
}

// Weighted is a copy of a result of [Exam.Grade], with its scores in marks.
func (r *Result) Weighted(marks Marks) *Result {
	weighted := *r
	weighted.Steps, weighted.Score, weighted.MaxScore = nil, 0, 0
	for _, step := range r.Steps {
		step.Score, step.MaxScore = rounded(step.Score*marks.of(step.Step)), rounded(step.MaxScore*marks.of(step.Step))
		weighted.add(step)
	}
	return &weighted
}
