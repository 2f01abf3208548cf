//go:build unix

package web

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"example.com/foothold/internal/board/calls"
	"example.com/foothold/internal/board/programs"
	"example.com/foothold/internal/player"
)

func TestYourOwnBotOnThePage(t *testing.T) {
	orders := filepath.Join(t.TempDir(), "next move")
	order := func(move string) {
		if err := os.WriteFile(orders, []byte(move+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	bots, err := programs.New(player.Player{Name: "Ada's <bot>", Command: fmt.Sprintf("sh testdata/bot.sh %q", orders)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bots.Close)
	s := newSite(t, t.TempDir(), func(s *Server) { s.service = calls.New(calls.Config{Stats: s.config.Stats, Bots: bots}) })
	p := openTab(launch(t), t).at(s.url)
	order("a3")
	p.click("#open-new", "#size-4", "#side-1", "#brisk", "#start")
	p.awaitText("#players", "Ada's <bot>")
	p.awaitText(".note", "a3 score 41 · depth 3 · Foothold 0✓line a3 d2<b>process ")
	first := p.text(".note pre")
	order("a2")
	p.click(".playable #cell-d2")
	p.await("#move-3")
	p.expect("the same process within a game", p.text(".note pre"), first+"|"+first)

	order("crash")
	p.click(".playable #cell-d3")
	p.awaitText("#problem-text", "Ada's <bot> made no move: crash.")
	p.awaitText("#problem-detail", "IndexError: no such cell")
	p.expect("status after a crash", p.text("#status"), "Ada's <bot> has made no move")
	p.expect("the failure is beside the board", p.count("#controls #problem"), 1)
	p.click("#dismiss")
	p.await("#problem[hidden]")
	p.click("#show-problem")
	order("d4")
	p.click("#try-again")
	p.awaitText("#problem-detail", "d4 is illegal")
	p.click("#stand-in")
	p.await("#move-5")
	p.await("#problem[hidden]")

	order("b4")
	p.click("#open-new", "#start")
	p.awaitText(".note", "b4 score")
	p.expect("the same process in the next game", p.text(".note pre") == first, false)
}
