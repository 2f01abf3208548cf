package match

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var playerForms = map[string]Player{
	" hard ":                          {Command: "hard"},
	"best, Level=3,MoveTime=1.5s":     {Command: "best", Options: []Option{{"Level", "3"}}, Limit: Limit{MoveTime: 1500 * time.Millisecond}},
	"./bot --weights 1,2,tc=10+0.1":   {Command: "./bot --weights 1,2", Limit: Limit{Base: 10 * time.Second, Increment: 100 * time.Millisecond}},
	"./bot 'a=1,b=2',fen=true":        {Command: "./bot 'a=1,b=2'", BareFEN: true},
	"./bot,name=O'Neil, Pat,folder=x": {Command: "./bot", Name: "O'Neil, Pat", Folder: "x"},
	`./bot,option.depth="a,b=c"`:      {Command: "./bot", Options: []Option{{"depth", "a,b=c"}}},
}

func TestParsePlayer(t *testing.T) {
	for text, want := range playerForms {
		got, err := ParsePlayer(text)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
	for text, want := range map[string]string{
		",name=x": "needs a strategy", "hard,name=": "a name needs", "hard,game=towers": "--game",
		"./bot,Hash=1\nquit": "one line", "./bot,fen=maybe": "true or false", "./bot,nodes=1e3": "whole number",
	} {
		_, err := ParsePlayer(text)
		checkError(t, text, err, want)
	}
}

func TestNamesTellPlayersApart(t *testing.T) {
	c := Config{Players: []Player{
		{Command: "python3 ayse/bot.py"}, {Command: "python3 can/bot.py"}, {Command: "/opt/rival"},
		{Command: "./bot", Folder: "x"}, {Command: "./bot", Folder: "y"},
		{Command: "hard"}, {Command: "easy", Name: "hard"}, {Command: "hard", Limit: Limit{Depth: 5}},
	}}
	want := []string{"python3 ayse/bot.py", "python3 can/bot.py", "rival", "./bot in x", "./bot in y", "hard #2", "hard", "hard depth=5"}
	err := nameAll(c.Players)
	if diff := cmp.Diff(want, c.names()); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func FuzzPlayer(f *testing.F) {
	for text := range playerForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePlayer(text)
		if err != nil {
			return
		}
		twins := []Player{p, p}
		twins[1].Name = ""
		if err := nameAll(twins); err != nil || twins[0].Name == twins[1].Name || twins[0].Name == "" {
			t.Fatalf("the names are %q and %q: %v", twins[0].Name, twins[1].Name, err)
		}
	})
}

func TestTheGraceIsSpentOnlyOnce(t *testing.T) {
	const ms = time.Millisecond
	allowances := Allowances{Grace: 100 * ms, Deadline: time.Minute}
	c := clock{Limit{Base: 1000 * ms, Increment: 10 * ms}, 1000 * ms}
	got := []time.Duration{c.allowed(allowances)}
	c.charge(1090 * ms)
	got = append(got, c.allowed(allowances),
		clock{Limit: Limit{MoveTime: 50 * ms, Depth: 3}}.allowed(allowances),
		clock{Limit{Base: time.Hour, MoveTime: 50 * ms}, 30 * ms}.allowed(allowances),
		clock{Limit: Limit{Nodes: 1}}.allowed(allowances))
	if diff := cmp.Diff([]time.Duration{1100 * ms, 20 * ms, 150 * ms, 130 * ms, time.Minute}, got); diff != "" {
		t.Error(diff)
	}
}
