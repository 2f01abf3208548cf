package player

import (
	"strings"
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
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got the error %v, want one with %q", text, err, want)
		}
	}
}
