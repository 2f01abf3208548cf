package match_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (d desk) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("waited in vain for %s", what)
		}
	}
}

// survivors is the bots and their children that still run.
func (d desk) survivors() []string {
	return slices.DeleteFunc(strings.Fields(d.read("pids.log")), func(id string) bool {
		stat, err := os.ReadFile("/proc/" + id + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z ")
	})
}

func TestNoProcessOutlivesTheMatch(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("parent"), d.bot("crashing-parent"), d.bot("stubborn"))
	d.equal("survivors", d.survivors(), []string{})
}

// stall starts foothold on a match of ten games, and returns once its bot has stalled in one.
func (d desk) stall() (foothold *exec.Cmd, args []string, stdout, stderr *strings.Builder) {
	d.write("gate", "")
	args = []string{d.bot("gated"), "easy", "--games=10"}
	foothold, stdout, stderr = exec.Command(self, append(d.flags(args...), "--json")...), &strings.Builder{}, &strings.Builder{}
	foothold.Stdout, foothold.Stderr = stdout, stderr
	d.must(foothold.Start())
	d.Cleanup(func() { _ = foothold.Process.Kill() })
	d.await("the bot to stall", func() bool { return d.exists("stalled.txt") && d.read("stalled.txt") != "" })
	d.must(os.Remove(d.path("gate")))
	return foothold, args, stdout, stderr
}

// finish resumes a match, and holds it to one that was never stopped.
func (d desk) finish(args []string) {
	d.Helper()
	before := d.read("games.pgn")
	resumed := d.play(append(args, "--resume")...)
	d.equal("the result", resumed, d.play(append(args, "--pgn", d.path("whole.pgn"))...))
	d.equal("games", d.plays("games.pgn"), d.plays("whole.pgn"))
	if before == "" || !strings.HasPrefix(d.read("games.pgn"), before) {
		d.Errorf("the first run's games were not kept:\n%s", before)
	}
}

func TestResumeAfterAKill(t *testing.T) {
	d := newDesk(t)
	foothold, args, _, _ := d.stall()
	d.mentions(d.refuse(1, append(args, "--resume")...), "another match is writing")
	d.must(foothold.Process.Kill())
	_ = foothold.Wait()
	d.await("the bot to end", func() bool { return len(d.survivors()) == 0 })
	d.finish(args)
}

func TestAKillLeavesNoChildOfABot(t *testing.T) {
	d := newDesk(t)
	bot := d.write("bot.sh", "#!/bin/sh\nsleep 1000 & echo $! >>pids.log; wait")
	foothold := exec.Command(self, d.flags(bot+",folder="+d.folder, "easy")...)
	d.must(foothold.Start())
	d.await("the child", func() bool { return d.exists("pids.log") && len(d.survivors()) > 0 })
	d.must(foothold.Process.Kill())
	_ = foothold.Wait()
	d.await("the child to end", func() bool { return len(d.survivors()) == 0 })
}

func TestResumeAfterASignal(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(sent.String(), func(t *testing.T) {
			d := newDesk(t)
			if sent == syscall.SIGHUP && signal.Ignored(sent) {
				t.Skip("the tests run under nohup")
			}
			foothold, args, stdout, stderr := d.stall()
			if sent == syscall.SIGTERM { // A cluster's scheduler may reach the bot first.
				id, _ := strconv.Atoi(strings.TrimSpace(d.read("stalled.txt")))
				d.must(syscall.Kill(id, sent))
				d.await("the bot to end", func() bool { return len(d.survivors()) == 0 })
			}
			d.must(foothold.Process.Signal(sent))
			_ = foothold.Wait()
			d.equal("status", foothold.ProcessState.ExitCode(), 1)
			d.mentions(stderr.String(), "of 10 games: interrupted", "--resume")
			d.equal("survivors", d.survivors(), []string{})
			var partial result
			d.must(json.Unmarshal([]byte(stdout.String()), &partial))
			d.equal("games so far", partial.Games, len(d.games("games.pgn")))
			d.finish(args)
		})
	}
}

func TestABotThatAloneIsTerminatedForfeits(t *testing.T) {
	d := newDesk(t)
	d.equal("endings", d.play(d.bot("terminated"), "easy", "--concurrency=2").Endings, map[string]int{"crash": 2})
}

func TestADiskThatFillsUp(t *testing.T) {
	d := newDesk(t)
	d.mentions(d.refuse(1, "easy", "medium", "--pgn=/dev/full"), "no space left")
	args := []string{"easy", "medium", "--games=10"}
	// A limit on the size of files fails a write half-way, as a full disk does.
	limited := exec.Command("sh", slices.Concat([]string{"-c", `ulimit -f 3; exec "$@"`, "sh", self}, d.flags(args...))...)
	output, _ := limited.CombinedOutput()
	d.equal("status", limited.ProcessState.ExitCode(), 1)
	d.mentions(string(output), "the game was not saved", "--resume")
	d.finish(args)
}

func TestAClosedStdoutLosesNoGame(t *testing.T) {
	d := newDesk(t)
	reader, writer, err := os.Pipe()
	d.must(err)
	d.must(reader.Close())
	var stderr strings.Builder
	foothold := exec.Command(self, d.flags("easy", "medium")...)
	foothold.Stdout, foothold.Stderr = writer, &stderr
	_ = foothold.Run()
	d.must(writer.Close())
	d.equal("status", foothold.ProcessState.ExitCode(), 141)
	d.equal("stderr", stderr.String(), "")
	d.equal("games", len(d.games("games.pgn")), 2)
}

func TestMemoryCap(t *testing.T) {
	d := newDesk(t)
	r := d.play(d.bot("greedy"), d.bot("none"), "--memory=150")
	d.equal("forfeits", []int{r.Players[0].Forfeits, r.Players[1].Forfeits}, []int{2, 0})
	d.mentions(r.Notices, "used more than its 150 MiB")
}

func TestAPathWithASpaceIsOneWordOfAName(t *testing.T) {
	d := newDesk(t)
	player := d.write("my bots/fh", "#!/bin/sh\ncd '"+d.folder+"'\nexec "+botCommand("none"))
	d.equal("its name", d.play(player, "easy").Players[0].Name, "fh")
}
