package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const systemPath = "/usr/local/bin:/usr/bin:/bin"

// toolchains is where the teacher's compilers and interpreters really are. One on the
// PATH may be only a script of a version manager's, such as pyenv, so each is asked.
type toolchains struct {
	// programs are the folders to search, and folders all that must be shown.
	programs, folders []string
}

var javaHome = regexp.MustCompile(`(?m)java\.home = (.+)$`)

func findToolchains(ctx context.Context) toolchains {
	ask := func(words ...string) []string {
		output, err := exec.CommandContext(ctx, words[0], words[1:]...).Output()
		if err != nil {
			return nil
		}
		return strings.Split(strings.TrimSpace(string(output)), "\n")
	}
	finders := []func(*toolchains){
		func(t *toolchains) {
			// A virtual environment has two homes: its own, and that of the Python that made it.
			for _, path := range ask("python3", "-I", "-c", "import sys; print(sys.executable, sys.base_prefix + '/bin/python3', sep='\\n')") {
				t.addProgram(path)
			}
		},
		func(t *toolchains) { t.addProgram(strings.Join(ask("node", "-p", "process.execPath"), "")) },
		func(t *toolchains) { t.addHome(strings.Join(ask("go", "env", "GOROOT"), "")) },
		func(t *toolchains) {
			settings, _ := exec.CommandContext(ctx, "java", "-XshowSettings:properties", "-version").CombinedOutput() // There may be no Java.
			if m := javaHome.FindSubmatch(settings); m != nil {
				t.addHome(strings.TrimSuffix(string(m[1]), "/jre"))
			}
		},
		func(t *toolchains) {
			for _, compiler := range []string{"g++", "gcc"} {
				path, _ := exec.LookPath(compiler) // There may be none.
				t.addProgram(path)
			}
		},
	}
	found := make([]toolchains, len(finders))
	var finding sync.WaitGroup
	for i, find := range finders {
		finding.Go(func() { find(&found[i]) })
	}
	finding.Wait()
	var all toolchains
	for _, t := range found {
		all.programs, all.folders = append(all.programs, t.programs...), append(all.folders, t.folders...)
	}
	return all
}

// addHome shows a folder that holds a toolchain and nothing else.
func (t *toolchains) addHome(folder string) {
	if filepath.IsAbs(folder) {
		t.programs, t.folders = append(t.programs, filepath.Join(folder, "bin")), append(t.folders, folder)
	}
}

// addProgram shows the parts of an installation that a program needs. The folder above
// its own may be the teacher's home or ~/.local, so it is not shown whole.
func (t *toolchains) addProgram(path string) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || !filepath.IsAbs(path) {
		return
	}
	t.programs = append(t.programs, filepath.Dir(path))
	for _, program := range []string{path, target} {
		if filepath.Base(filepath.Dir(program)) != "bin" {
			t.folders = append(t.folders, program)
			continue
		}
		for _, part := range []string{"bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg", "*-linux-gnu"} {
			paths, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(program)), part)) // An odd path matches nothing.
			t.folders = append(t.folders, paths...)
		}
	}
}

func (t toolchains) searchPath() string {
	standard := filepath.SplitList(systemPath)
	var folders []string
	for _, folder := range t.programs {
		if !slices.Contains(standard, folder) && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return strings.Join(append(folders, standard...), string(os.PathListSeparator))
}

// Has is an error unless a compiler or an interpreter runs here. It tries each only once.
func (s *Sandbox) Has(ctx context.Context, tool string) error {
	try, _ := s.tools.LoadOrStore(tool, sync.OnceValue(func() error {
		flag := "--version"
		switch tool {
		case "go":
			flag = "version"
		case "java", "javac":
			flag = "-version"
		}
		err := s.run(ctx, tool, flag)
		if err == nil {
			return nil
		}
		if path, missing := exec.LookPath(tool); missing == nil && s.Enabled() {
			return fmt.Errorf("%s does not run in the sandbox (%w): give the folders that it needs with --share", path, err)
		} else if missing == nil {
			return fmt.Errorf("%s does not run: %w", path, err)
		}
		return fmt.Errorf("there is no %s on the PATH", tool)
	}))
	return try.(func() error)()
}
