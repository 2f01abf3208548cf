package match_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func init() {
	systemVices[[2]string{"brood", ""}] = func() {
		for _, script := range []string{"%s &", "setsid %s &", "(%s &)", "(setsid %s &)"} {
			child := exec.Command("sh", "-c", fmt.Sprintf(script, `sh -c 'echo $$ >> pids.log; exec sleep 1000'`)+"\nwait")
			_ = child.Start()
		}
	}
	// It moves only once all its opponent's processes are stopped or gone.
	systemVices[[2]string{"watcher", "go"}] = func() {
		for len(othersAwake()) > 0 {
			time.Sleep(time.Millisecond)
		}
	}
	systemVices[[2]string{"glancer", "go"}] = func() { appendLine("awake.txt", strconv.Itoa(len(othersAwake()))) }
	systemVices[[2]string{"waker", ""}] = spinAndWake
	// It moves only once its opponent is gone.
	systemVices[[2]string{"survivor", "go"}] = func() {
		for ids, _ := os.ReadFile("pids.log"); slices.ContainsFunc(strings.Fields(string(ids)), func(id string) bool { return !isSelf(id) && stateOf(id) != "" }); {
			time.Sleep(time.Millisecond)
		}
	}
	systemVices[[2]string{"surveyor", "uginewgame"}] = func() { appendLine("cores.txt", strconv.Itoa(coreCount())) }
	systemVices[[2]string{"roamer", "go"}] = func() {
		runtime.LockOSThread()
		for own := coreCount(); ; time.Sleep(time.Millisecond) {
			var all unix.CPUSet
			if all.Fill(); coreCount() == own {
				_ = unix.SchedSetaffinity(0, &all)
			}
		}
	}
	systemVices[[2]string{"killed-once", "go"}] = func() {
		if os.Mkdir("was-killed", 0o777) == nil {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
	}
	systemVices[[2]string{"suspender", "go"}] = func() {
		if os.Mkdir("has-suspended", 0o777) == nil {
			_ = syscall.Kill(os.Getppid(), syscall.SIGSTOP)
			referee := strconv.Itoa(os.Getppid())
			_ = exec.Command("sh", "-c", "sleep $PAUSE; kill -CONT "+referee).Run()
		}
	}
}

// spinAndWake computes for a minute, and has the kernel send it SIGCONT all the while.
func spinAndWake() {
	event := struct {
		value          uintptr
		signal, notify int32
		_              [56]byte
	}{signal: int32(syscall.SIGCONT)}
	for i := range int64(2000) {
		var timer int32
		when := unix.ItimerSpec{Value: unix.NsecToTimespec((i + 1) * 30e6)}
		_, _, _ = unix.Syscall(unix.SYS_TIMER_CREATE, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&timer)))
		_, _, _ = unix.Syscall6(unix.SYS_TIMER_SETTIME, uintptr(timer), 0, uintptr(unsafe.Pointer(&when)), 0, 0, 0)
	}
	go func() {
		for began := time.Now(); time.Since(began) < time.Minute; {
			runtime.KeepAlive(began)
		}
	}()
}

func coreCount() int {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set)
	return set.Count()
}

func isSelf(id string) bool { return id == strconv.Itoa(os.Getpid()) }

// stateOf is empty for a process that has ended.
func stateOf(id string) string {
	stat, _ := os.ReadFile("/proc/" + id + "/stat")
	_, state, _ := strings.Cut(string(stat), ") ")
	return strings.Trim(state[:min(1, len(state))], "Z")
}

func othersAwake() []string {
	ids, _ := os.ReadFile("pids.log")
	return slices.DeleteFunc(strings.Fields(string(ids)), func(id string) bool { return isSelf(id) || strings.Trim(stateOf(id), "T") == "" })
}

func TestABotAndAllItsChildrenRestOnTheOpponentsTurn(t *testing.T) {
	for _, limit := range []string{"--movetime=1", "--depth=1"} {
		t.Run(limit, func(t *testing.T) {
			d := newDesk(t)
			d.equal("endings", d.play(d.bot("brood"), d.bot("watcher"), limit).Endings, map[string]int{"normal": 2})
			d.equal("survivors", d.survivors(), []string{})
		})
	}
}

func TestPausingCanBeTurnedOff(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("none"), d.bot("glancer"), "--no-pause")
	d.equal("opponents awake", slices.Compact(strings.Fields(d.read("awake.txt"))), []string{"1"})
}

func TestABotThatKeepsWakingItselfForfeits(t *testing.T) {
	d := newDesk(t)
	r := d.play(d.bot("waker"), d.bot("survivor"))
	d.equal("forfeits", []int{r.Players[0].Forfeits, r.Players[1].Forfeits}, []int{2, 0})
	d.mentions(r.Notices, "kept running while it was paused")
}

func TestEachGameKeepsToItsOwnCores(t *testing.T) {
	all := runtime.NumCPU()
	if all < 2 {
		t.Skip("there is only one core")
	}
	for flag, want := range map[string]int{"--seed=1": all / 2, "--no-pin": all} {
		t.Run(flag, func(t *testing.T) {
			d := newDesk(t)
			d.play(d.bot("surveyor"), "easy", "--games=6", "--concurrency=2", flag)
			d.equal("cores", slices.Compact(strings.Fields(d.read("cores.txt"))), []string{strconv.Itoa(want)})
		})
	}
	t.Run("roamer", func(t *testing.T) {
		d := newDesk(t)
		d.mentions(d.play(d.bot("roamer"), "easy", "--concurrency=2").Notices, "kept moving to the cores of other games")
	})
}

// under runs foothold as a process, after a shell command.
func (d desk) under(prelude string, args ...string) (status int, output string) {
	foothold := exec.Command("sh", slices.Concat([]string{"-c", prelude + `; exec "$@"`, "sh", self}, d.flags(args...))...)
	text, _ := foothold.CombinedOutput()
	return foothold.ProcessState.ExitCode(), string(text)
}

func (d desk) endings() map[string]int { return d.succeed("report", d.path("games.pgn")).Endings }

func TestASuspendedRefereeCostsNoGame(t *testing.T) {
	for pause, replayed := range map[string]bool{"0.8": false, "2": true} {
		t.Run(pause, func(t *testing.T) {
			d := newDesk(t)
			_, output := d.under("export PAUSE="+pause, d.bot("suspender"), "easy", "--movetime=1", "--grace=500")
			d.equal("endings", d.endings(), map[string]int{"normal": 2})
			if replayed {
				d.mentions(output, "the referee was suspended")
				d.equal("games begun", len(d.heard("uginewgame")) >= 3, true)
			}
		})
	}
}

func TestTooFewDescriptorsCostNoGame(t *testing.T) {
	d := newDesk(t)
	args := []string{d.bot("none"), d.bot("untidy"), d.bot("seeded"), "--concurrency=4", "--games=8"}
	status, output := d.under("ulimit -n 36", args...)
	d.equal("status", status, 0)
	d.mentions(output, "ulimit -n")
	d.equal("endings", d.endings(), map[string]int{"normal": 24})

	status, output = d.under("ulimit -n 16", append(args, "--pgn", d.path("none.pgn"))...)
	d.equal("status, and a record", []any{status, d.exists("none.pgn")}, []any{1, false})
	d.mentions(output, "raise ulimit -n")
}

func TestABotKilledFromOutsidePlaysAgain(t *testing.T) {
	d := newDesk(t)
	r := d.play(d.bot("killed-once"), "easy")
	d.equal("endings", r.Endings, map[string]int{"normal": 2})
	d.mentions(r.Notices, "tried again alone")
}

func TestABrokenWrapperIsNoForfeit(t *testing.T) {
	d := newDesk(t)
	// It fails for every bot but the first to come, as a sandbox does whose daemon has died.
	wrapper := d.write("wrap.sh", "#!/bin/sh\nmkdir first 2>/dev/null && exec \"$@\"\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n")
	roster := d.roster([2]string{"Ayşe", botCommand("none")}, [2]string{"Can", botCommand("untidy")})
	d.mentions(d.refuse(1, "--roster", roster, "--wrap", wrapper), "the wrapper", "Permission denied", "AppArmor")
	d.equal("a record was made", d.exists("games.pgn"), false)
}

func TestAWrapperThatFailsOnceCostsNoGame(t *testing.T) {
	d := newDesk(t)
	wrapper := d.write("wrap.sh", "#!/bin/sh\nmkdir failed 2>/dev/null && exit 1\nexec \"$@\"\n")
	roster := d.roster([2]string{"Ayşe", botCommand("none")}, [2]string{"Can", botCommand("untidy")}, [2]string{"Ali", botCommand("stillborn")})
	d.equal("endings", d.play("--roster", roster, "--wrap", wrapper).Endings, map[string]int{"normal": 2, "failed to start": 4})
}

func TestProcessCap(t *testing.T) {
	d := newDesk(t)
	roster := d.roster([2]string{"Can", botCommand("brood")}, [2]string{"Ayşe", botCommand("survivor")})
	r := d.play("--roster", roster, "--processes=3", "--no-sandbox")
	d.equal("Ayşe's wins", r.Players[1].Wins, 2)
	d.mentions(r.Notices, "more than its 3 processes")
}
