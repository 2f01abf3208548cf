package gradescope

import (
	"os"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

func TestASubmissionThatRunsOutOfTimeIsToldSo(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the time to run out")
	}
	const hangs = "while read -r w _; do case $w in ugi) echo ugiok;; isready) echo readyok;; go) sleep 1000;; esac; done"
	start, _ := position.Start(position.Cotanak, 4)
	a := Autograder{Exam: grade.DefaultConfig(start), Time: 2 * time.Second}
	a.Exam.Positions, a.Exam.Skip = 4, []string{"pruning", "accuracy"}
	a.Builder = build.Builder{Time: time.Hour, Launch: player.Config{Start: start}}
	a.Builder.Launch.Allowances = player.Allowances{Startup: time.Hour, Deadline: time.Hour, Grace: time.Hour}
	for script, tests := range map[string]int{"build.sh": 0, "unused.sh": 3} {
		folder := t.TempDir()
		for name, text := range map[string]string{script: "sleep 1000", "run.sh": hangs} {
			if err := os.WriteFile(folder+"/"+name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		results, err := a.Grade(t.Context(), folder)
		said := results.Output
		for _, test := range results.Tests {
			said += test.Output
		}
		if err != nil || len(results.Tests) != tests || !strings.Contains(said, "2s") {
			t.Errorf("with %s: %+v, %v", script, results, err)
		}
	}
}
