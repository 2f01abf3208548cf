// Package sandbox runs other people's builds and bots under bubblewrap, where they
// see their own folder and the system's toolchains, and nothing else.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/foothold/internal/player/process"
)

// The limits that hold where no flag sets another.
const (
	// MaxProcesses is for a build or a bot, with its children. The kernel holds an ordinary user's to maxThreads too.
	MaxProcesses = 64
	maxThreads   = 512
	// maxFileBytes is for any one file that is written.
	maxFileBytes = 256 << 20
	// botScratch and buildScratch are the sizes of /tmp and /dev/shm, where bubblewrap can set them.
	botScratch   = 64 << 20
	buildScratch = 512 << 20
	// maxCopied is the largest folder that is copied for each launch.
	maxCopied = 16 << 20
)

const (
	// anonymous is where a submission finds itself, so that no message of its own shows a path of the teacher's.
	anonymous = "/bot"
	// original is what a bot's folder is copied from.
	original = "/submission"
	goCache  = "/go-cache"
)

// Config says what a sandbox shows beyond the system's programs, and what it must not.
type Config struct {
	// Shared are more files and folders that all may read.
	Shared []string
	// Hidden stay out of sight even within what is shown, except from a bot whose folder or program they hold.
	// So does the running program.
	Hidden []string
}

// Sandbox confines programs. A nil one leaves them as they are, with no protection.
type Sandbox struct {
	bwrap string
	// sized is set from bubblewrap 0.7 on, which can limit a tmpfs.
	sized bool
	// path is the folders of the PATH inside.
	path []string
	// shown are what every program sees, and hidden are real paths.
	shown  []mount
	hidden []string
	// root is set by [Sandbox.Around].
	root string

	tools *sync.Map // by name, a func() error that tries it once
}

const withoutSandbox = "or, only if you trust every bot as you trust your own programs, add --no-sandbox"

// New finds bubblewrap and the toolchains, and tries the sandbox. Its error says how to get one that works.
func New(ctx context.Context, config Config) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("the sandbox needs Linux: run this in a Linux virtual machine or under WSL 2, " +
			"with bubblewrap installed; " + withoutSandbox)
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("the sandbox needs bubblewrap, and there is no bwrap on the PATH: " +
			`install it, as with "sudo apt install bubblewrap"; ` + withoutSandbox)
	}
	help, _ := exec.CommandContext(ctx, bwrap, "--help").CombinedOutput() // If it cannot run, the trial below says why.
	s := &Sandbox{bwrap: bwrap, sized: strings.Contains(string(help), "--size"), tools: &sync.Map{}}
	var installed []string
	s.path, installed = findToolchains(ctx)
	shown := slices.Concat(systemFiles(), installed)
	for _, path := range config.Shared {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("--share: %w", err)
		}
		shown = append(shown, path)
	}
	s.shown = show(nil, shown...)
	for _, path := range slices.Concat(config.Hidden, copiesOfProgram(installed)) {
		if path != "" {
			s.hidden = append(s.hidden, RealPath(path))
		}
	}
	return s, s.Try(ctx)
}

// Try runs a program that cannot fail, to learn whether the sandbox works.
func (s *Sandbox) Try(ctx context.Context) error {
	if s == nil {
		return nil
	}
	err := s.run(ctx, "true")
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("the sandbox does not start: %w\n%sUse a Linux that has prlimit and allows user namespaces, "+
		"as most containers do not; %s", err, Advice(err.Error()), withoutSandbox)
}

// Advice says what to do if bubblewrap's error is that it may not make, or use, a user namespace.
func Advice(stderr string) string {
	for _, refusal := range []string{"setting up", "loopback: Failed", "No permission", "Creating new namespace"} {
		if strings.Contains(stderr, "bwrap: "+refusal) {
			return "This system does not let bubblewrap use user namespaces. Ubuntu 24.04 blocks them by default: " +
				"as root, give bwrap an AppArmor profile that allows userns, or run " +
				"sysctl kernel.apparmor_restrict_unprivileged_userns=0. The manual's page on sandboxes has the steps.\n"
		}
	}
	return ""
}

// run runs one of the system's programs, with no folder of its own.
func (s *Sandbox) run(ctx context.Context, args ...string) error {
	if s != nil {
		args = append(s.wrapper(botScratch, s.shown, s.hidden), args...)
	}
	if output, err := exec.CommandContext(ctx, args[0], args[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %.300s", err, strings.TrimSpace(string(output)))
	}
	return nil
}

// Around is the sandbox for programs whose folders lie within one submission. They see all of that, as /bot.
func (s *Sandbox) Around(root string) *Sandbox {
	if s == nil {
		return nil
	}
	around := *s
	around.root = root
	return &around
}

// Without is the sandbox for a bot from which some more real paths are hidden.
func (s *Sandbox) Without(paths []string) *Sandbox {
	narrower := *s
	narrower.hidden = slices.Concat(s.hidden, paths)
	return &narrower
}

// Shows reports whether a real path is among what every program sees.
func (s *Sandbox) Shows(path string) bool {
	return slices.ContainsFunc(s.shown, func(m mount) bool { return Contains(m.source, path) })
}

// Bot confines a bot, whose program may be a file outside its folder. Many bots write a log beside themselves,
// so each launch gets a copy of its folder to throw away, unless that would be too large.
func (s *Sandbox) Bot(spec process.Spec, program string) process.Spec {
	if s == nil {
		return spec
	}
	mounts := slices.Clone(s.shown)
	var own []string
	root, home := s.root, anonymous
	if root == "" {
		root, home, own = spec.Folder, spec.Folder, []string{RealPath(spec.Folder)}
		spec.Args = slices.Concat([]string{s.locate(spec.Args[0])}, spec.Args[1:])
		mounts = show(mounts, slices.Concat(needs(root, spec.Args[0]), needs(root, program))...)
		if program != "" { // A link of the bot's own must not uncover what it points to.
			own = append(own, filepath.Join(RealPath(filepath.Dir(program)), filepath.Base(program)))
		}
	}
	hidden := slices.DeleteFunc(slices.Clone(s.hidden), func(path string) bool {
		return slices.ContainsFunc(own, func(own string) bool { return Contains(path, own) })
	})
	source, prelude := RealPath(root), ""
	if Fits(source, maxCopied, hidden...) {
		mounts = append(mounts, mount{kind: "--ro-bind", source: source, at: original}, s.tmpfs(home, botScratch))
		prelude = "cp -RPp " + original + "/. . 2>/dev/null; " // What is hidden cannot be copied.
	} else {
		mounts = append(mounts, mount{kind: "--ro-bind", source: source, at: home})
	}
	return enter(spec, root, s.wrapper(botScratch, mounts, hidden, "--chdir", home), prelude)
}

// Build confines a command that may write to the submission at root. Builds that are given one cache for Go share
// what it has compiled, so give one only to a command that runs no code of the student's.
func (s *Sandbox) Build(spec process.Spec, root, cacheForGo string) process.Spec {
	if s == nil {
		return spec
	}
	mounts := append(slices.Clone(s.shown), mount{kind: "--bind", source: root, at: anonymous})
	options := []string{"--chdir", anonymous}
	if cacheForGo != "" {
		options = append(options, "--bind", cacheForGo, goCache, "--setenv", "GOCACHE", goCache)
	}
	return enter(spec, root, s.wrapper(buildScratch, mounts, s.hidden, options...), "")
}

// enter changes to the program's folder from inside, since a build may have made it a link to anywhere.
func enter(spec process.Spec, root string, wrapper []string, prelude string) process.Spec {
	within, _ := filepath.Rel(root, spec.Folder) // One lies in the other.
	shell := []string{"sh", "-c", prelude + `cd "./$1" && shift && exec "$@"`, "sandbox", within}
	spec.Args, spec.Folder = slices.Concat(wrapper, shell, spec.Args), root
	spec.Processes = cmp.Or(spec.Processes, MaxProcesses)
	return spec
}

// wrapper is the whole policy: the words that come before a command.
func (s *Sandbox) wrapper(scratch int, mounts []mount, hidden []string, options ...string) []string {
	// The first process in the sandbox keeps bubblewrap's own environment, where a bot could read it.
	start := []string{
		"/usr/bin/env", "-i", "PATH=" + strings.Join(s.path, ":"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"),
		"HOME=/tmp", "LANG=C.UTF-8", "PYTHONUNBUFFERED=1", "PYTHONHASHSEED=0", "OMP_NUM_THREADS=1",
		"GOMAXPROCS=4", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0", process.Mark(),
		s.bwrap, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session",
	}
	private := []mount{
		{kind: "--proc", at: "/proc"}, {kind: "--dev", at: "/dev"}, s.tmpfs("/tmp", scratch), s.tmpfs("/dev/shm", scratch),
	}
	threads, fileBytes := process.Limits() // The user's own cannot be raised.
	end := []string{"--remount-ro", "/dev", "--remount-ro", "/", "--", "prlimit", "--core=0"}
	end = append(end, fmt.Sprint("--fsize=", min(fileBytes, maxFileBytes)))
	if countsThreadsByNamespace() {
		end = append(end, fmt.Sprint("--nproc=", min(threads, maxThreads)))
	}
	return slices.Concat(start, arrange(append(private, mounts...), hidden), options, end, []string{"--"})
}

func (s *Sandbox) tmpfs(folder string, bytes int) mount {
	if !s.sized {
		bytes = 0
	}
	return mount{kind: "--tmpfs", at: folder, bytes: bytes}
}

// countsThreadsByNamespace is true from Linux 5.14 on. Before that, a limit would count all the user's threads.
func countsThreadsByNamespace() bool {
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease") // A release that is not known counts as old.
	var major, minor int
	_, _ = fmt.Sscanf(string(release), "%d.%d", &major, &minor)
	return major > 5 || major == 5 && minor >= 14
}
