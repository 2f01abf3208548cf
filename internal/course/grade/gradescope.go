package grade

import "example.com/foothold/internal/course/check"

// PlainText is the format of every output. The service would take #include <x> for HTML.
const PlainText = "text"

// Gradescope is a result in the form of that service's results.json.
type Gradescope struct {
	Score  float64          `json:"score"`
	Output string           `json:"output"`
	Format string           `json:"output_format"`
	Tests  []GradescopeTest `json:"tests"`
}

// GradescopeTest is one step.
type GradescopeTest struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Status is "passed" or "failed". Without it, any score below the most would show as a failure.
	Status string `json:"status"`
	Output string `json:"output"`
	Format string `json:"output_format"`
	// Visibility is "hidden" for what only the teacher sees.
	Visibility string `json:"visibility,omitempty"`
}

// Gradescope is the result for Gradescope.
func (r *Result) Gradescope() Gradescope {
	results := Gradescope{Score: r.Score, Output: r.Summary(), Format: PlainText}
	for _, step := range r.Steps {
		test := GradescopeTest{step.Step, step.Score, step.MaxScore, "passed", step.Text(), PlainText, ""}
		if step.Status == check.Fault || step.Status == check.Skipped && step.MaxScore > 0 {
			test.Status = "failed"
		}
		results.Tests = append(results.Tests, test)
	}
	return results
}
