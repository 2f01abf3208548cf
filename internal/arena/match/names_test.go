package match

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/bot"
)

func TestNamesTellPlayersApart(t *testing.T) {
	c := Config{Players: []bot.Player{
		{Command: "python3 ayse/bot.py"}, {Command: "python3 can/bot.py"}, {Command: "/opt/rival"},
		{Command: "./bot", Folder: "x"}, {Command: "./bot", Folder: "y"},
		{Command: "hard"}, {Command: "easy", Name: "hard"}, {Command: "hard", Limit: bot.Limit{Depth: 5}},
	}}
	want := []string{"python3 ayse/bot.py", "python3 can/bot.py", "rival", "./bot in x", "./bot in y", "hard #2", "hard", "hard depth=5"}
	err := nameAll(c.Players, commandWords)
	if diff := cmp.Diff(want, c.names()); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func FuzzPlayer(f *testing.F) {
	f.Add("./bot,name=O'Neil, Pat,folder=x")
	f.Add("best, Level=3,MoveTime=1.5s")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := bot.ParsePlayer(text)
		if err != nil {
			return
		}
		twins := []bot.Player{p, p}
		twins[1].Name = ""
		if err := nameAll(twins, commandWords); err != nil || twins[0].Name == twins[1].Name || twins[0].Name == "" {
			t.Fatalf("the names are %q and %q: %v", twins[0].Name, twins[1].Name, err)
		}
	})
}
