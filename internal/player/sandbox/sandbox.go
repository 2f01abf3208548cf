// Package sandbox runs students' builds and bots under bubblewrap, where they
// see their own folder and the system's toolchains, and nothing else.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/foothold/internal/player"
	"example.com/foothold/internal/player/process"
)

// The limits that no flag sets.
const (
	// MaxProcesses is for a build or a bot, with its children. The kernel also holds an ordinary user's to maxThreads.
	MaxProcesses = 64
	maxThreads   = 512
	// MaxFileBytes is for any one file that is written.
	MaxFileBytes = 256 << 20
	// botScratch and buildScratch are the sizes of /tmp and /dev/shm, where bubblewrap can set them.
	botScratch   = 64 << 20
	buildScratch = 512 << 20
	// maxCopied is the largest submission that is copied for each launch.
	maxCopied = 16 << 20
)

const (
	// home is where every submission finds itself, so that no message of its own shows a path of the teacher's.
	home = "/bot"
	// original is what a bot's home is copied from.
	original = "/submission"
	goCache  = "/go-cache"
)

// Config says what a sandbox shows beyond the system's programs, and what it must not.
type Config struct {
	// Shared are more files and folders that all may read.
	Shared []string
	// Hidden stay out of sight even if they lie within what is shown. So does the running program.
	Hidden []string
}

// Sandbox starts programs. The zero value starts them as they are, with no protection.
type Sandbox struct {
	// bwrap is the start of every command, and mounts shows the system.
	bwrap, mounts []string
	// limits runs inside, and sets the kernel's limits.
	limits []string
	// sized is set from bubblewrap 0.7 on, which can limit a tmpfs.
	sized bool

	tools sync.Map // by name, a func() error that tries it once
}

const withoutSandbox = "or, only if you trust every submission as you trust your own programs, add --no-sandbox"

// New finds bubblewrap and the toolchains, and tries the sandbox. Its error says how to get one that works.
func New(ctx context.Context, config Config) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("the sandbox needs Linux: run this in a Linux virtual machine or under WSL 2, with bubblewrap installed; " + withoutSandbox)
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("the sandbox needs bubblewrap, and there is no bwrap on the PATH: install it, as with \"sudo apt install bubblewrap\"; " + withoutSandbox)
	}
	help, _ := exec.CommandContext(ctx, bwrap, "--help").CombinedOutput() // If it cannot run, the trial below says why.
	toolchains := findToolchains(ctx)
	s := &Sandbox{sized: strings.Contains(string(help), "--size")}
	// The first process in the sandbox keeps bubblewrap's own environment, where a bot could read it.
	s.bwrap = []string{
		"/usr/bin/env", "-i", "PATH=" + toolchains.searchPath(), "HOME=/tmp", "LANG=C.UTF-8", "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"),
		"PYTHONUNBUFFERED=1", "PYTHONHASHSEED=0", "OMP_NUM_THREADS=1", "GOMAXPROCS=4", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0",
		bwrap, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session",
	}
	if s.mounts, err = mounts(toolchains.folders, config); err != nil {
		return nil, err
	}
	s.limits = []string{"prlimit", "--core=0", "--fsize=" + strconv.Itoa(MaxFileBytes)}
	if countsThreadsByNamespace() {
		s.limits = append(s.limits, "--nproc="+strconv.Itoa(maxThreads))
	}
	if err := s.Try(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// countsThreadsByNamespace is true from Linux 5.14 on. Before that, a limit would count all the user's threads, everywhere.
func countsThreadsByNamespace() bool {
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease") // A release that is not known counts as old.
	var major, minor int
	_, _ = fmt.Sscanf(string(release), "%d.%d", &major, &minor)
	return major > 5 || major == 5 && minor >= 14
}

// Try runs a program that cannot fail, to learn whether the sandbox works.
func (s *Sandbox) Try(ctx context.Context) error {
	if !s.Enabled() {
		return nil
	}
	err := s.run(ctx, "true")
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("the sandbox does not start: %w\n%sUse a Linux that has prlimit and allows user namespaces, as most containers do not; %s",
		err, player.WrapperAdvice(err.Error()), withoutSandbox)
}

// run runs one of the system's programs in a sandbox with no folder of its own.
func (s *Sandbox) run(ctx context.Context, words ...string) error {
	if s.Enabled() {
		words = append(s.wrapper(botScratch, "--chdir", "/"), words...)
	}
	if output, err := exec.CommandContext(ctx, words[0], words[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %.300s", err, strings.TrimSpace(string(output)))
	}
	return nil
}

// Enabled is false for the zero value.
func (s *Sandbox) Enabled() bool { return s.bwrap != nil }

func (s *Sandbox) wrapper(scratch int, own ...string) []string {
	return slices.Concat(s.bwrap, []string{"--proc", "/proc", "--dev", "/dev"}, s.tmpfs("/tmp", scratch), s.tmpfs("/dev/shm", scratch),
		s.mounts, own, []string{"--remount-ro", "/dev", "--remount-ro", "/", "--"}, s.limits, []string{"--"})
}

func (s *Sandbox) tmpfs(folder string, bytes int) []string {
	if s.sized {
		return []string{"--size", strconv.Itoa(bytes), "--tmpfs", folder}
	}
	return []string{"--tmpfs", folder}
}

// Bot says how to run a command in the folder within, below the root of a submission of some size. Many bots write
// a log beside themselves, so each launch gets a copy to throw away, unless that would be too large.
func (s *Sandbox) Bot(root string, bytes int64, within string, command []string) process.Spec {
	if bytes > maxCopied || !s.Enabled() {
		return s.spec(root, within, command, s.wrapper(botScratch, "--ro-bind", process.FolderPlaceholder, home, "--chdir", home), "")
	}
	own := append(s.tmpfs(home, botScratch), "--ro-bind", process.FolderPlaceholder, original, "--chdir", home)
	return s.spec(root, within, command, s.wrapper(botScratch, own...), "cp -RPp "+original+"/. .; ")
}

// Build is like Bot, but the command writes to the submission itself. Builds that are given one cache for Go share
// what it has compiled, so give one only to a command that runs no code of the student's.
func (s *Sandbox) Build(root, within string, command []string, cacheForGo string) process.Spec {
	own := []string{"--bind", process.FolderPlaceholder, home, "--chdir", home}
	if cacheForGo != "" {
		own = append(own, "--bind", cacheForGo, goCache, "--setenv", "GOCACHE", goCache)
	}
	return s.spec(root, within, command, s.wrapper(buildScratch, own...), "")
}

func (s *Sandbox) spec(root, within string, command, wrapper []string, prelude string) process.Spec {
	if !s.Enabled() {
		return process.Spec{Command: quote(command), Folder: filepath.Join(root, filepath.FromSlash(within)), Processes: MaxProcesses}
	}
	// The folder is entered from inside, since a build may have made it a link to anywhere.
	command = append([]string{"sh", "-c", prelude + `cd "$1" && shift && exec "$@"`, "sandbox", "./" + within}, command...)
	return process.Spec{Command: quote(command), Folder: root, Wrap: quote(wrapper), Processes: MaxProcesses}
}

// quote joins words so that [process.Split] gives them back.
func quote(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"; runtime.GOOS == "windows" {
			quoted[i] = `"` + word + `"`
		}
	}
	return strings.Join(quoted, " ")
}
