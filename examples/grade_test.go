package examples_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/foothold/internal/cli"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/course/grade"
)

func TestFootholdsOwnSearchPassesWithTheWeightsThatItIsSent(t *testing.T) {
	t.Parallel()
	need(t, "env")
	var result grade.Result
	runJSON(t, &result, "grade", "env GORACE=atexit_sleep_ms=0 "+asFoothold+"=1 "+os.Args[0],
		"--game", "towers", "--size", "5", "--mobility=-2", "--connectivity", "5", "--positions", "20",
		"--skip", "accuracy") // Such weights play worse than chance.
	if passed := result.With(check.OK); len(passed) != 4 || result.Strategy != "weighted" || !strings.Contains(result.Steps[1].Message, "right score") {
		t.Errorf("got %s", result.Text())
	}
}

func TestGradeRefusesWrongUsageBeforeItAsksAnything(t *testing.T) {
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"python3", "bot.py"}, 2, `foothold grade "python3 bot.py"`},
		{[]string{"./bot", "--marks", "rules=10", "search=35"}, 2, "belongs in --marks"},
		{[]string{"./bot", "--skip", "stop"}, 2, "rules, search"},
		{[]string{"./bot", "--strategy", "medium"}, 2, "no fixed formula"},
		{[]string{"./bot", "--accuracy-time", "soon"}, 2, "--accuracy-time"},
		{[]string{"./bot", "--gradescope", filepath.Join(t.TempDir(), "missing", "results.json")}, 1, "missing"},
	} {
		var stdout, stderr bytes.Buffer
		if status := cli.Run(append([]string{"grade"}, c.args...), nil, &stdout, &stderr); status != c.status || stdout.Len() > 0 || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%q: status %d\n%s%s", c.args, status, &stdout, &stderr)
		}
	}
}
