package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/internal/player/sandbox"
)

// The limits on a build, besides its time and the sandbox's own.
const (
	maxMemory = 2048 // MiB
	maxBytes  = 512 << 20
	maxOutput = 32 << 10
	tick      = 250 * time.Millisecond
)

// outcome is how one command of a build went.
type outcome struct {
	output string
	// failure is empty, or can follow "The build".
	failure     string
	passedLimit bool
	// killed is set if a compiler was ended from outside, as by a service that frees memory.
	killed bool
}

// build runs one of a bot's commands, unless it has been run, and notes how that went.
// A failure stands only if it happens twice: the first may have been a compiler that was killed from outside.
func (j *job) build(ctx context.Context, bot *Bot, args []string) (o outcome, err error) {
	if args == nil {
		return o, nil
	}
	key := fmt.Sprintf("%q %q", bot.Folder, args)
	o, known := j.outcomes[key]
	if !known {
		o, err = j.run(ctx, bot, args)
	}
	if !known && err == nil && o.failure != "" && !o.passedLimit {
		var again outcome
		again, err = j.run(ctx, bot, args)
		if again.failure == "" || o.killed {
			o = again
		}
	}
	if err == nil && o.killed {
		err = errors.New("its compiler was killed, perhaps for want of memory: lower --concurrency")
	}
	j.outcomes[key] = o
	bot.Commands = append(bot.Commands, strings.Join(args, " "))
	bot.Output = strings.TrimLeft(bot.Output+"\n"+o.output, "\n")
	if o.failure != "" {
		bot.Fault, j.failed = faultf(Failed, "The build %s.", o.failure), true
	}
	return o, err
}

// run's error is never the student's doing.
func (j *job) run(ctx context.Context, bot *Bot, args []string) (outcome, error) {
	spec, err := j.spec(bot, args)
	if err != nil {
		return outcome{}, err
	}
	var output excerpt
	kills := process.KilledForMemory()
	child, err := process.Start(spec, nil, &output)
	if _, shortage := errors.AsType[*process.Shortage](err); shortage || err != nil && j.Sandbox != nil {
		return outcome{}, err
	} else if err != nil {
		return outcome{failure: "could not start: " + strings.ReplaceAll(err.Error(), j.root, ".")}, nil
	}
	_ = child.Stdin.Close() // A build that reads finds the end at once.
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(&output, child.Stdout) })
	o := j.watch(ctx, child)
	if child.Wait(0) {
		copying.Wait()
	}
	child.Stop(0)
	copying.Wait()
	Reclaim(j.root)
	o.output = output.String()
	if o.failure == "" || o.passedLimit {
		return o, ctx.Err()
	}
	exit, _ := child.Exit()
	// A student's own script could say the same, or kill itself.
	o.killed = bot.Language != runScript && (exit.Outside() || killedCompiler().MatchString(o.output))
	if exit.Terminated() {
		time.Sleep(time.Second) // A job's end signals every process, and ours may be the last.
	}
	if process.KilledForMemory() > kills {
		return o, errors.New("the machine ran out of memory during its build: lower --concurrency")
	}
	j.cramped = j.cramped || !canWrite(j.root)
	return o, cmp.Or(ctx.Err(), child.Shortage(), j.Sandbox.Try(ctx))
}

// killedCompiler is all that shows of it: gcc then exits as for any mistake.
var killedCompiler = pattern(`(?m)^\S+: fatal error: Killed signal terminated program`)

func (j *job) spec(bot *Bot, args []string) (process.Spec, error) {
	cache := ""
	if bot.Language == goLanguage && j.Cache != "" { // Without one, each build would compile the standard library.
		cache = j.Cache
		if err := os.MkdirAll(cache, 0o700); err != nil {
			return process.Spec{}, err
		}
	}
	spec := process.Spec{
		Args: args, Folder: filepath.Join(j.root, bot.Folder),
		Memory: cmp.Or(j.Memory, max(maxMemory, j.Launch.Memory)), Processes: sandbox.MaxProcesses,
	}
	return command.Wrapped(j.Sandbox.Build(spec, j.root, cache), j.Launch.Wrap)
}

// watch waits for a build to end, or to pass a limit. It counts ticks, so that a suspension is not the build's time;
// and of a tick in which the build wants a core, only as much as it has had one.
func (j *job) watch(ctx context.Context, child *process.Process) outcome {
	var before process.Usage
	for spent := time.Duration(0); ctx.Err() == nil; {
		child.Wait(tick)
		exit, ended := child.Exit()
		now, charge := child.Usage(), tick
		if child.Runnable() {
			charge = min(tick, now.Computed(before))
		}
		spent, before = spent+charge, now
		j.cramped = j.cramped || !hasRoom(j.root) || j.Sandbox == nil && !hasRoom(os.TempDir())
		switch {
		case !sandbox.Fits(j.root, maxBytes):
			j.overgrown = true
			return outcome{failure: fmt.Sprintf("wrote more than its limit of %d MiB", maxBytes>>20), passedLimit: true}
		case ended && exit.Success():
			return outcome{}
		case ended:
			return outcome{failure: "failed: it " + exit.String(), passedLimit: exit.Offence != 0}
		case spent >= j.Time:
			j.timeouts++
			return outcome{failure: fmt.Sprintf("did not end within its limit of %v", j.Time), passedLimit: true}
		}
	}
	return outcome{}
}

// hasRoom reports whether a disk can take all that a build may write.
func hasRoom(folder string) bool { return process.SpareDisk(folder) >= maxBytes }

// canWrite finds a quota or a limit on files, which the disk's free space does not show.
func canWrite(folder string) bool {
	const probeBytes = 16 << 20
	file, err := os.CreateTemp(folder, "")
	if err != nil {
		return false
	}
	_, err = file.Write(make([]byte, probeBytes))
	return errors.Join(err, file.Close(), os.Remove(file.Name())) == nil
}

// Reclaim gives back the owner's rights to every folder, which a build may have taken. It follows no link.
func Reclaim(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o755) // What fails here is reported by whatever needs the folder.
		}
		return nil
	})
}
