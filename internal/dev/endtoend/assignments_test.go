//go:build unix

package endtoend_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// fillIn does the work that a new Python skeleton leaves to the student.
func fillIn(t *testing.T, folder, method string) {
	path := filepath.Join(folder, "bot.py")
	skeleton, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(read(t, "examples/testdata/filled/python-"+method+".txt"), "---\n")
	filled := regexp.MustCompile(`(?m)^.*# TODO \d\n`).ReplaceAllStringFunc(string(skeleton), func(string) string {
		part := parts[0]
		parts = parts[1:]
		return part
	})
	if err := os.WriteFile(path, []byte(filled), 0o600); err != nil {
		t.Fatal(err)
	}
}

// onASmallBoard asks a bot the same things in less time. The grader's own tests set the usual board's exam.
func onASmallBoard(line string) string {
	return strings.NewReplacer(
		"foothold check ", "foothold check --size 4 ", "foothold grade ", "foothold grade --size 5 --positions 24 ",
	).Replace(line)
}

func TestTheLessonsAssignmentsCanBeDone(t *testing.T) {
	if testing.Short() {
		t.Skip("it grades two Python bots")
	}
	t.Parallel()
	for _, lesson := range []struct{ page, method, marks string }{
		{"lesson.md", "alphabeta", "of 80"}, {"second-lesson.md", "mcts", "of 60"},
	} {
		t.Run(lesson.method, func(t *testing.T) {
			withStarter(t) // It skips the test where there is no Python.
			folder, graded := t.TempDir(), false
			for line := range strings.Lines(code(t, "docs/teachers/"+lesson.page, "sh")) {
				output := run(t, folder, patiently+onASmallBoard(line)) // grade fails if it finds a fault.
				if strings.HasPrefix(line, "foothold new ") {
					fillIn(t, folder, lesson.method)
				}
				graded = graded || strings.HasPrefix(line, "foothold grade ") && strings.Contains(output, lesson.marks)
			}
			if !graded {
				t.Errorf("no command gives a mark out %s", lesson.marks)
			}
		})
	}
}

func TestTheSecondLessonShowsWhatItsCommandsPrint(t *testing.T) {
	t.Parallel()
	tryConsole(t, t.TempDir(), "docs/teachers/second-lesson.md")
}

func TestTheFirstLessonsMatchesComeOutAsItSays(t *testing.T) {
	t.Parallel()
	var got []string
	for line := range strings.Lines(code(t, "docs/teachers/lesson.md", "sh")) {
		if strings.HasPrefix(line, "foothold match weighted") {
			got = append(got, run(t, t.TempDir(), line))
		}
	}
	interval := regexp.MustCompile(`^.*\nElo: +(\S+) ± (\S+) .*\nMean margin: .*\n$`)
	for i, wantAhead := range []bool{true, false} {
		found := interval.FindStringSubmatch(got[i])
		if found == nil {
			t.Fatalf("want an interval, a margin and no more:\n%s", got[i])
		}
		elo, _ := strconv.ParseFloat(found[1], 64)
		spread, _ := strconv.ParseFloat(found[2], 64)
		if (elo > spread) != wantAhead || elo < -spread {
			t.Errorf("match %d:\n%s", i+1, got[i])
		}
	}
}
