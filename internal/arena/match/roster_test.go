package match

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/player"
)

func checkError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q: got the error %v, want one with %q", input, err, want)
	}
}

func readRosterText(t *testing.T, text string, notice func(string)) ([]player.Player, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("c.csv", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return ReadRoster("c.csv", nil, notice)
}

func TestRosterSettings(t *testing.T) {
	want := []player.Player{{Name: "Can", Command: "best", Folder: ".", Options: []player.Option{{Name: "Level", Value: "3"}}, Limit: player.Limit{Depth: 2}, Row: "c.csv line 2"}}
	for _, text := range []string{"name;command;settings\nCan;best;Level=3, depth=2", "name;command\nCan;best,Level=3,depth=2"} {
		got, err := readRosterText(t, text, nil)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
	_, err := readRosterText(t, "name,command\nCan,\"hard,depth=deep\"", nil)
	checkError(t, "a bad depth", err, "line 2: depth")
}

func TestASettingThatSlippedIntoTheFolderIsNamed(t *testing.T) {
	var notices []string
	_, err := readRosterText(t, "name,command,folder\nAda,easy,\nCan,weighted,Mobility=0", func(text string) { notices = append(notices, text) })
	want := []string{"c.csv line 3: weighted is a built-in strategy, so the folder Mobility=0 is not used"}
	if diff := cmp.Diff(want, notices); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}
