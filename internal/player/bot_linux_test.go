package player

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/position"
)

var start = position.New(position.Cotanak)

// scripted launches a bot that answers go with a shell command.
func scripted(t *testing.T, onGo string, cores []int) *Bot {
	t.Helper()
	folder := t.TempDir()
	script := "echo started >&2\nwhile read -r word rest; do case $word in\nugi) echo ugiok;;\nisready) echo readyok;;\ngo) " + onGo + ";;\nesac; done"
	if err := os.WriteFile(filepath.Join(folder, "bot.sh"), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	b, err := Launch(t.Context(), Config{
		Player: Player{Command: "sh bot.sh", Folder: folder}, Start: start, Pause: true, Cores: cores,
		Allowances: Allowances{Startup: time.Minute, Deadline: time.Minute},
	})
	if err == nil {
		t.Cleanup(func() { b.Close(0) })
		err = b.NewGame(t.Context(), 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAReplyHasWhatWasSaidDuringItsMove(t *testing.T) {
	b := scripted(t, `echo "$rest" >&2; echo info depth 2 nodes 7 score 1.6 pv a5 f2; echo info nodes 9; echo bestmove A5`, nil)
	for depth, stderr := range map[int]string{2: "depth 2\n", 3: "depth 3\n"} {
		got, err := b.Move(t.Context(), NewTurn(start, nil, Limit{Depth: depth}))
		move, _ := start.ParseMove("a5")
		want := Reply{Move: move, Word: "A5", Score: 2, HasScore: true, Depth: 2, Nodes: 9, PV: []string{"a5", "f2"}, Stderr: stderr}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Reply{}, "Info", "Time", "Excused", "Suspended")); diff != "" || err != nil {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

// crowd keeps a core busy with other programs.
func crowd(t *testing.T, cores []int) {
	t.Helper()
	for range 12 {
		p, err := process.Start(process.Spec{Args: []string{"sh", "-c", "while :; do :; done"}}, cores, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { p.Stop(0) })
	}
}

func TestTimeThatOthersTakeIsOffTheClock(t *testing.T) {
	if _, err := os.Stat("/proc/self/schedstat"); err != nil {
		t.Skip("this kernel does not say how long a thread has waited")
	}
	cores := process.Cores()[:1]
	// The first works until it has had 50 ms of a core, which takes over half a second in the crowd.
	modest := scripted(t, `read from rest </proc/$$/schedstat; ran=$from; while [ $((ran-from)) -lt 50000000 ]; do read ran rest </proc/$$/schedstat; done; echo bestmove a5`, cores)
	endless := scripted(t, "while :; do :; done", cores)
	crowd(t, cores)
	if _, err := modest.Move(t.Context(), NewTurn(start, nil, Limit{MoveTime: 300 * ms})); err != nil {
		t.Errorf("a bot that used 50 ms of its 300 %v", err)
	}
	_, err := endless.Move(t.Context(), NewTurn(start, nil, Limit{MoveTime: 20 * ms}))
	if fault, ok := errors.AsType[*Fault](endless.Dismiss(t.Context(), err)); !ok || fault.How != pgn.TimeForfeit || fault.Doubtful {
		t.Errorf("a bot that never answers: %v", err)
	}
}
