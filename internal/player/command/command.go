// Package command turns the line that a person types to start a bot into a process's arguments.
package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/internal/player/sandbox"
)

// folderPlaceholder stands for the bot's absolute folder in [Line.Wrap].
const folderPlaceholder = "{folder}"

// Line says how to start a bot.
type Line struct {
	// Text is split into words as a shell would, but no shell runs it.
	// The path of an existing file needs no quotes, even with spaces in it.
	// In a word or in Folder, a leading ~/ is the home folder.
	Text string
	// Folder is where the bot runs, and what its relative paths start from. Empty is the current one.
	Folder string
	// Sandbox, if it is not nil, confines the bot.
	Sandbox *sandbox.Sandbox
	// Wrap, if not empty, is a command that is given the bot's, or the sandbox's, as its last arguments.
	Wrap string
	// Memory and Processes are the caps of [process.Spec].
	Memory, Processes int
}

// Start resolves the line, and runs it as [process.Start] does.
func (l Line) Start(cores []int, log io.Writer) (*process.Process, error) {
	spec, err := l.Resolve()
	if err != nil {
		return nil, err
	}
	return process.Start(spec, cores, log)
}

// Dir is the absolute path of the folder, which need not exist.
func (l Line) Dir() string {
	folder, _ := filepath.Abs(folders.OnDisk(expandHome(l.Folder))) // With no current folder, nothing is found in "".
	return folder
}

// Words is the program and its arguments, before any is looked for.
func (l Line) Words() ([]string, error) {
	folder := l.Dir()
	whole := spellAsOnDisk(folder, expandHome(l.Text))
	if isFile(within(folder, whole)) {
		return []string{whole}, nil
	}
	words, err := Split(l.Text)
	for i, word := range words {
		words[i] = spellAsOnDisk(folder, word)
	}
	return words, err
}

// spellAsOnDisk changes a word only if it names a file whose name is in another Unicode form.
func spellAsOnDisk(folder, word string) string {
	path := within(folder, word)
	spelled := folders.OnDisk(path)
	if _, err := os.Stat(spelled); spelled == path || err != nil {
		return word
	}
	if relative, err := filepath.Rel(folder, spelled); err == nil && !filepath.IsAbs(word) {
		return "." + string(filepath.Separator) + relative
	}
	return spelled
}

// Split breaks a command into words, as the platform's shell would.
func Split(command string) ([]string, error) {
	words, err := splitWords(command)
	if err != nil {
		return nil, fmt.Errorf("command %.200q: %w", command, err)
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the command is empty")
	}
	for i, word := range words {
		words[i] = expandHome(word)
	}
	return words, nil
}

// expandHome replaces a leading ~/, which the user's shell leaves alone within quotes.
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// Resolve finds the folder and the program, and puts the sandbox and the wrapper before them.
func (l Line) Resolve() (process.Spec, error) {
	spec := process.Spec{Folder: l.Dir(), Memory: l.Memory, Processes: l.Processes}
	info, err := os.Stat(spec.Folder)
	if err != nil || !info.IsDir() {
		return process.Spec{}, fmt.Errorf("there is no folder %s", spec.Folder)
	}
	if spec.Args, err = l.Words(); err != nil {
		return spec, err
	}
	name := spec.Args[0]
	path, err := findProgram(name, spec.Folder)
	switch {
	case l.Wrap == "" && (l.Sandbox == nil || err != nil):
		spec.Args[0] = path
		return spec, err
	case path == filepath.Join(spec.Folder, name) && filepath.Base(name) == name:
		// A sandbox has its own files and PATH, so it finds any other program itself.
		spec.Args[0] = "." + string(filepath.Separator) + name
	}
	return Wrapped(l.Sandbox.Bot(spec, l.Program()), l.Wrap)
}

// Wrapped puts a wrapper, as in [Line.Wrap], before a process's arguments.
func Wrapped(spec process.Spec, wrap string) (process.Spec, error) {
	if wrap == "" {
		return spec, nil
	}
	wrapper, err := resolveWrapper(wrap, spec.Folder)
	spec.Args = append(wrapper, spec.Args...)
	// A wrapper such as examples/sandbox.sh can then call this program, even if it is not on the PATH.
	self, _ := os.Executable()
	spec.Env = []string{"FOOTHOLD=" + self}
	return spec, err
}

// resolveWrapper never looks for the program in the bot's folder, whose files are not to be trusted.
func resolveWrapper(command, folder string) ([]string, error) {
	words, err := Split(command)
	if err != nil {
		return nil, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(words); i++ {
		words[i] = strings.ReplaceAll(words[i], folderPlaceholder, folder)
	}
	words[0], err = findProgram(words[0], here)
	return words, err
}

// findProgram looks for a bare name on the PATH and then in the folder, and for a path from the folder.
func findProgram(name, folder string) (string, error) {
	bare := filepath.Base(name) == name
	if bare {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	local := within(folder, name)
	path, err := exec.LookPath(local)
	switch {
	case err == nil:
		return path, nil
	case isFile(local):
		return "", fmt.Errorf("%s is not executable: put its interpreter first, as in \"python3 bot.py\", or chmod +x it", local)
	case strings.Contains(name, "="):
		return "", fmt.Errorf("there is no program %.200q: to set a variable, put env before it", name)
	case bare:
		return "", fmt.Errorf("there is no program %.200q on the PATH or in %s", name, folder)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("there is no file %s", local)
	}
	return "", err
}

func within(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
