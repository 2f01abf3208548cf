package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const systemPath = "/usr/local/bin:/usr/bin:/bin"

// toolchain is a compiler or an interpreter. One on the PATH may be only a script of a version manager's,
// such as pyenv, so it is asked where it really is.
type toolchain struct {
	name     string
	question []string
	// label, if not empty, comes before an answer that is a home: a folder that holds the toolchain and nothing else.
	label string
}

func toolchains() []toolchain {
	// A virtual environment has two homes: its own, and that of the Python that made it.
	const python = `import sys; print(sys.executable, sys.base_prefix + "/bin/python3", sep="\n")`
	return []toolchain{
		{name: "python3", question: []string{"-I", "-c", python}},
		{name: "node", question: []string{"-p", "process.execPath"}},
		{name: "go", question: []string{"env"}, label: "GOROOT="},
		{name: "java", question: []string{"-XshowSettings:properties", "-version"}, label: "java.home = "},
		{name: "g++"}, {name: "gcc"}, {name: "make"}, {name: "cmake"},
	}
}

// findToolchains gives the folders of the sandbox's PATH, and all that must be shown for the programs there to run.
func findToolchains(ctx context.Context) (path, shown []string) {
	tools := toolchains()
	folders, parts := make([][]string, len(tools)), make([][]string, len(tools))
	var finding sync.WaitGroup
	for i, tool := range tools {
		finding.Go(func() { folders[i], parts[i] = tool.find(ctx) })
	}
	finding.Wait()
	standard := filepath.SplitList(systemPath)
	for _, folder := range slices.Concat(folders...) {
		if !slices.Contains(standard, folder) && !slices.Contains(path, folder) {
			path = append(path, folder)
		}
	}
	return append(path, standard...), slices.Concat(parts...)
}

func (t toolchain) find(ctx context.Context) (folders, shown []string) {
	answer, err := exec.LookPath(t.name)
	if err != nil || filepath.Dir(answer) == "/usr/bin" && Contains("/usr", RealPath(answer)) {
		return nil, nil
	}
	if t.question != nil {
		output, _ := exec.CommandContext(ctx, answer, t.question...).CombinedOutput() // Has says if it does not run.
		answer = string(output)
	}
	for line := range strings.Lines(answer) {
		path, labelled := strings.CutPrefix(strings.TrimSpace(line), t.label)
		path = strings.TrimSuffix(strings.Trim(path, "'"), "/jre")
		switch {
		case !labelled || !filepath.IsAbs(path):
		case t.label != "":
			return []string{filepath.Join(path, "bin")}, []string{path}
		default:
			folders, shown = append(folders, filepath.Dir(path)), append(shown, installation(path)...)
		}
	}
	return folders, shown
}

// IsInstalled reports whether a program is part of an installation, which keeps it in a folder named bin.
func IsInstalled(program string) bool { return filepath.Base(filepath.Dir(program)) == "bin" }

// installation is the parts that a program needs. The folder above its own may be
// the teacher's home or ~/.local, so that is not shown whole.
func installation(path string) (parts []string) {
	for _, program := range []string{path, RealPath(path)} {
		if !IsInstalled(program) {
			parts = append(parts, program)
			continue
		}
		for _, part := range strings.Fields("bin lib lib64 libexec include pyvenv.cfg *-linux-gnu share/cmake*") {
			paths, _ := filepath.Glob(filepath.Join(program, "..", "..", part)) // An odd path matches nothing.
			parts = append(parts, paths...)
		}
	}
	return parts
}

// locate leaves a bare name for the sandbox's PATH, unless only the user's has it.
func (s *Sandbox) locate(name string) string {
	inside := slices.ContainsFunc(s.path, func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
	if path, err := exec.LookPath(name); err == nil && !inside && filepath.Base(name) == name {
		return path
	}
	return name
}

// needs is what must be shown of a program or an interpreter that a command names outside the bot's folder.
func needs(folder, program string) []string {
	if !filepath.IsAbs(program) {
		program = filepath.Join(folder, program)
	}
	home, _ := os.UserHomeDir()
	beside := filepath.Dir(program)
	switch {
	case Contains(folder, program):
		return nil
	case IsInstalled(program), Contains(beside, folder), Contains(beside, home):
		return installation(program)
	}
	return []string{beside}
}

// Has is an error unless a compiler or an interpreter runs here. A sandbox tries each only once.
func (s *Sandbox) Has(ctx context.Context, tool string) error {
	path, err := exec.LookPath(tool)
	if s == nil && err == nil {
		return nil
	}
	missing := fmt.Errorf("there is no %s on the PATH", tool)
	if s == nil {
		return missing
	}
	try, _ := s.tools.LoadOrStore(tool, sync.OnceValue(func() error {
		flags := map[string]string{"go": "version", "java": "-version", "javac": "-version"}
		failure := s.run(ctx, tool, cmp.Or(flags[tool], "--version"))
		switch {
		case failure == nil:
			return nil
		case err != nil:
			return missing
		}
		return fmt.Errorf("%s does not run in the sandbox (%w): give the folders that it needs with --share", path, failure)
	}))
	return try.(func() error)()
}
