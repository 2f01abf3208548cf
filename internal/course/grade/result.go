package grade

import (
	"fmt"
	"math"
	"strings"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

// Result is one bot's grade. Its JSON is a stable interface for autograders.
type Result struct {
	// Version is the [Version] that graded it.
	Version int `json:"version"`
	check.Report[Step]
	Method   Method  `json:"method"`
	Strategy string  `json:"strategy"`
	Depth    int     `json:"depth"`
	Seed     uint64  `json:"seed"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Check is the whole check that the rules step ran.
	Check *check.Result `json:"check,omitempty"`
}

// Step is how one step went. A fault shows the smallest position that failed.
type Step struct {
	check.Finding
	// Score is from 0 to MaxScore, which is 1 or its marks, or 0 for a step that does not apply.
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Said is the bot's answer in the position, and Right the correct one.
	Said  string `json:"said,omitempty"`
	Right string `json:"right,omitempty"`
	// Tree is the command that draws the correct search.
	Tree string `json:"tree,omitempty"`
	// Bug is the likely bug's name, if the answers match one.
	Bug string `json:"bug,omitempty"`
	// Loss is the mean of the cells lost a move, and Worst the dearest moves. Only accuracy has them.
	Loss  *float64 `json:"loss,omitempty"`
	Worst []Loss   `json:"worst,omitempty"`
}

// Loss is a move that lost cells against perfect play.
type Loss struct {
	FEN    string        `json:"fen"`
	Played position.Move `json:"played"`
	Best   position.Move `json:"best"`
	Cells  int           `json:"cells"`
}

func stepf(status check.Status, score float64, format string, args ...any) Step {
	return Step{Finding: check.Finding{Status: status, Message: fmt.Sprintf(format, args...)}, Score: rounded(score), MaxScore: 1}
}

// notApplicable is a step that counts for nothing, either way.
func notApplicable(message string) Step {
	return Step{Finding: check.Finding{Status: check.Skipped, Message: message}}
}

// partCredit is the score of a step with a fault. It is at most a half, since a broken search is often right by luck.
func partCredit(right, asked int) float64 { return float64(right) / float64(2*asked) }

func rounded(x float64) float64 { return math.Round(100*x) / 100 }

func (r *Result) add(step Step) {
	r.Add(step)
	r.Score, r.MaxScore = rounded(r.Score+step.Score), rounded(r.MaxScore+step.MaxScore)
}

// Text is the step for a terminal.
func (s Step) Text() string {
	var worst []string
	for _, loss := range s.Worst {
		worst = append(worst, fmt.Sprintf("%v loses %d against %v in %s", loss.Played, loss.Cells, loss.Best, loss.FEN))
	}
	section := func(title, line string) check.Section {
		if line == "" {
			return check.Section{}
		}
		return check.Section{Title: title, Lines: []string{line}}
	}
	return s.Finding.Text(section("The likely bug", s.Bug), section("What it said", s.Said), section("What is right", s.Right),
		section("To see why", s.Tree), check.Section{Title: "Its worst moves", Lines: worst})
}

// Summary is the scores, in one line.
func (r *Result) Summary() string {
	var parts []string
	for _, step := range r.Steps {
		switch step.MaxScore {
		case 0:
		case 1:
			parts = append(parts, fmt.Sprintf("%s %g", step.Step, step.Score))
		default:
			parts = append(parts, fmt.Sprintf("%s %.9g of %.9g", step.Step, step.Score, step.MaxScore))
		}
	}
	return fmt.Sprintf("The score is %.9g of %.9g: %s.", r.Score, r.MaxScore, strings.Join(parts, ", "))
}

// Text is the whole result for a terminal.
func (r *Result) Text() string {
	var text strings.Builder
	for _, step := range r.Steps {
		text.WriteString(step.Text())
	}
	return text.String() + "\n" + r.Summary() + "\n"
}
