package process

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/format/folders"
)

// FolderPlaceholder stands for the bot's absolute folder in [Spec.Wrap].
const FolderPlaceholder = "{folder}"

// Spec says how to start a bot.
type Spec struct {
	// Command is split into words as a shell would, but no shell runs it.
	// The path of an existing file needs no quotes, even with spaces in it.
	// In a word or in Folder, a leading ~/ is the home folder.
	Command string
	// Folder is where the bot runs, and what its relative paths start from. Empty is the current one.
	Folder string
	// Wrap, if not empty, is a command that is given the bot's command as its last arguments.
	Wrap string
	// Memory caps the bot and its children together, in MiB. 0 is no cap.
	Memory int
	// Processes caps their number, on Linux and macOS. 0 is no cap.
	Processes int
}

// Words is the command's program and arguments, before any is looked for.
func (s Spec) Words() ([]string, error) {
	folder := folders.OnDisk(ExpandHome(s.Folder))
	if whole := spellAsOnDisk(folder, ExpandHome(s.Command)); isFile(within(folder, whole)) {
		return []string{whole}, nil
	}
	words, err := Split(s.Command)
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
	if relative, err := filepath.Rel(cmp.Or(folder, "."), spelled); err == nil && !filepath.IsAbs(word) {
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
		words[i] = ExpandHome(word)
	}
	return words, nil
}

// ExpandHome replaces a leading ~/, which the user's shell leaves alone within quotes.
func ExpandHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// Resolve is the argument list that Start would run, and the absolute folder that it would run in.
func (s Spec) Resolve() (args []string, folder string, err error) {
	if folder, err = filepath.Abs(folders.OnDisk(ExpandHome(s.Folder))); err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, "", fmt.Errorf("there is no folder %s", folder)
	}
	if args, err = s.Words(); err != nil {
		return nil, "", err
	}
	program, err := findProgram(args[0], folder)
	if s.Wrap == "" {
		args[0] = program
		return args, folder, err
	}
	// A sandbox has its own files and PATH, so it finds the program itself.
	if err == nil && program == filepath.Join(folder, args[0]) && filepath.Base(args[0]) == args[0] {
		args[0] = "." + string(filepath.Separator) + args[0]
	}
	wrapper, err := resolveWrapper(s.Wrap, folder)
	return append(wrapper, args...), folder, err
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
		words[i] = strings.ReplaceAll(words[i], FolderPlaceholder, folder)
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
