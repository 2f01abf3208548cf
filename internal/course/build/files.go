package build

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/lines"
)

// files is the student's own files, by their paths within the submission. Only sources and scripts have their text.
type files map[string][]byte

// survey reads a submission, and undoes what platforms and editors have done to it.
func survey(root string) (files, error) {
	found := files{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		full := filepath.Join(root, name)
		data, err := os.ReadFile(full)
		if err != nil {
			return err
		}
		text := mended(name, data)
		if !bytes.Equal(text, data) {
			if err := os.WriteFile(full, text, 0o600); err != nil {
				return err
			}
		}
		if languageOf(name) == nil && !isHeader(name) && extension(name) != ".sh" {
			text = nil
		}
		if !slices.ContainsFunc(strings.Split(name, "/"), isOthers) {
			found[name] = text
		}
		return os.Chmod(full, 0o755) // A platform drops the right to run a file, and does not say which had it.
	})
	return found, err
}

// isOthers tells hidden files, and other people's libraries.
func isOthers(name string) bool {
	isLibrary := slices.Contains([]string{"node_modules", "vendor", "site-packages", "CMakeFiles"}, name)
	return isLibrary || name[0] == '.' || folders.IsClutter(name)
}

// mended is a script without what Windows's editors add, or a source in an encoding that its compiler reads.
func mended(name string, data []byte) []byte {
	decoded := func() []byte {
		text, _ := io.ReadAll(lines.Decode(bytes.NewReader(data), nil)) // Memory does not fail to be read.
		return text
	}
	isScript := extension(name) == ".sh" || bytes.HasPrefix(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("#!"))
	switch {
	case isScript && (extension(name) == ".sh" || !bytes.Contains(data, []byte{0})):
		return bytes.ReplaceAll(decoded(), []byte("\r\n"), []byte("\n"))
	case extension(name) == ".java":
		return escapeCodePage(decoded())
	case isCSource(name) || isHeader(name):
		return decoded()
	}
	return data
}

// escapeCodePage spells each byte that is not UTF-8 as a letter of its own. Whatever the code page was,
// comments then compile, and names stay apart.
func escapeCodePage(source []byte) (text []byte) {
	for len(source) > 0 {
		letter, size := utf8.DecodeRune(source)
		if letter == utf8.RuneError && size == 1 {
			letter = rune(source[0])
			if !unicode.IsLetter(letter) {
				letter += 0x100
			}
			text = fmt.Appendf(text, `\u%04x`, letter)
		} else {
			text = append(text, source[:size]...)
		}
		source = source[size:]
	}
	return text
}

// names are the files that are wanted, in order.
func (f files) names(wanted func(name string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return !wanted(name) })
}

// sameCode reports whether two folders hold the same sources and scripts, as when work was sent both loose and zipped.
func (f files) sameCode(a, b string) bool {
	codeIn := func(folder string) map[string]string {
		code := map[string]string{}
		for name, text := range f {
			if within, below := relative(folder, name); below && text != nil {
				code[within] = string(text)
			}
		}
		return code
	}
	return maps.Equal(codeIn(a), codeIn(b))
}

var testPath = pattern(`(?i:(^|/)(unit_?)?tests?(/|[_.-])|[_.-]tests?(\.[^/]*)?$)|Tests?\.[^/]*$|(^|/)Test[A-Z][^/]*$`)

func isTest(name string) bool { return testPath().MatchString(name) }

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// relative is a file's path from a folder, if it lies in or below it.
func relative(folder, name string) (string, bool) {
	if folder == "." {
		return name, true
	}
	return strings.CutPrefix(name, folder+"/")
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// list names a few files in a message.
func list(names []string, conjunction string) string {
	const listed = 8
	var words []string
	for _, name := range names[:min(len(names), listed)] {
		words = append(words, fmt.Sprintf("%.200s", textfile.OneLine(name)))
	}
	if len(names) > listed {
		words = append(words, "others")
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
