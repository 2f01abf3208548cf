package player

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNamesTellPlayersApart(t *testing.T) {
	players := []Player{
		{Command: "python3 ayse/bot.py"}, {Command: "python3 can/bot.py"}, {Command: "/opt/rival"},
		{Command: "./bot", Folder: "x"}, {Command: "./bot", Folder: "y"},
		{Command: "hard"}, {Command: "easy", Name: "hard"}, {Command: "hard", Limit: Limit{Depth: 5}},
	}
	want := []string{"python3 ayse/bot.py", "python3 can/bot.py", "rival", "./bot in x", "./bot in y", "hard #2", "hard", "hard depth=5"}
	err := NameAll(players)
	var got []string
	for _, p := range players {
		got = append(got, p.Name)
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func FuzzPlayer(f *testing.F) {
	f.Add("./bot,name=O'Neil, Pat,folder=x")
	f.Add("best, Level=3,MoveTime=1.5s")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePlayer(text)
		if err != nil {
			return
		}
		twins := []Player{p, p}
		twins[1].Name = ""
		if err := NameAll(twins); err != nil || twins[0].Name == twins[1].Name || twins[0].Name == "" {
			t.Fatalf("the names are %q and %q: %v", twins[0].Name, twins[1].Name, err)
		}
	})
}
