package submission

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Recipe is how to build a bot and start it.
type Recipe struct {
	Language string `json:"language"`
	// Entry is the file that was taken for the bot, and Folder is where the commands run.
	// Both are paths within the submission.
	Entry  string `json:"entry"`
	Folder string `json:"folder"`
	// Build is empty if there is nothing to build.
	Build []string `json:"build"`
	Run   []string `json:"run"`
	// Tools are the programs that the teacher's machine must have.
	Tools []string `json:"tools"`
}

// The languages that others must tell apart. Script is a bot with a run.sh of its own.
const (
	Java       = "Java"
	JavaScript = "JavaScript"
	Go         = "Go"
	Script     = "run.sh"
)

// built is the name of what a compiler makes. No student's file is likely to have it.
const built = "bot.built"

type language struct {
	name       string
	extensions []string
	// main finds a main function. It is nil if any file of the language can be run.
	main *regexp.Regexp
	// commands fills in a recipe that has its entry, and that file's folder.
	commands func(*Contents, *Recipe)
}

var (
	cMain       = regexp.MustCompile(`(?m)(?:^|\b(?:int|void|signed|auto|int32_t)\s+)main\s*\(`)
	javaMain    = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	goMain      = regexp.MustCompile(`\bfunc\s+main\s*\(`)
	javaPackage = regexp.MustCompile(`(?m)^\s*package\s+([\pL\d_.]+)\s*;`)
	javaType    = regexp.MustCompile(`[{}]|\b(?:class|record|enum|interface)\s+([\pL\d_$]+)`)
	cInclude    = regexp.MustCompile(`#\s*include\s*"([^"]+)"`)
	cppFiles    = []string{".cpp", ".cc", ".cxx"}
)

func languages() [6]language {
	return [...]language{
		{"Python", []string{".py"}, nil, python},
		{Java, []string{".java"}, javaMain, java},
		{"C", []string{".c"}, cMain, compileC([]string{".c"}, "gcc")},
		{"C++", cppFiles, cMain, compileC(slices.Concat(cppFiles, []string{".c"}), "g++", "-std=gnu++2a")},
		{JavaScript, []string{".js", ".mjs", ".cjs"}, nil, javaScript},
		{Go, []string{".go"}, goMain, golang},
	}
}

func languageOf(name string) *language {
	for _, l := range languages() {
		if slices.Contains(l.extensions, extension(name)) {
			return &l
		}
	}
	return nil
}

func (l *language) isProgram(code []byte) bool {
	return len(bytes.TrimSpace(code)) > 0 && (l.main == nil || l.main.Match(code))
}

func (l *language) recipe(c *Contents, entry string) *Recipe {
	r := &Recipe{Language: l.name, Entry: entry, Folder: path.Dir(entry)}
	l.commands(c, r)
	return r
}

// argument is a file's path from the recipe's folder, which no program can take for a flag.
func (r *Recipe) argument(name string) string {
	within, _ := relative(r.Folder, name)
	return "./" + within
}

func (c *Contents) scriptRecipe(entry string) *Recipe {
	r := &Recipe{Language: Script, Entry: entry, Folder: path.Dir(entry)}
	command := func(name string) []string {
		script, ok := c.files[path.Join(r.Folder, name)]
		switch {
		case !ok:
			return nil
		case bytes.HasPrefix(asScript(script.data), []byte("#!")):
			return []string{"./" + name}
		}
		r.Tools = []string{"bash"}
		return []string{"bash", name}
	}
	r.Build, r.Run = command(buildScript), command(runScript)
	return r
}

func python(_ *Contents, r *Recipe) {
	r.Tools = []string{"python3"}
	r.Build, r.Run = []string{"python3", "-I", "-m", "py_compile", r.argument(r.Entry)}, []string{"python3", r.argument(r.Entry)}
}

func javaScript(_ *Contents, r *Recipe) {
	r.Tools = []string{"node"}
	r.Build, r.Run = []string{"node", "--check", r.argument(r.Entry)}, []string{"node", r.argument(r.Entry)}
}

// java compiles the entry and the files beside it that it could need. The compiler finds other packages by their folders.
func java(c *Contents, r *Recipe) {
	code := c.code(r.Entry)
	class, sources := cmp.Or(mainClass(code), stem(path.Base(r.Entry))), c.companions(r.Entry, []string{".java"}, false)
	if m := javaPackage.FindSubmatch(code); m != nil {
		class = string(m[1]) + "." + class
		if root, ok := strings.CutSuffix("/"+r.Folder, "/"+strings.ReplaceAll(string(m[1]), ".", "/")); ok {
			r.Folder = path.Clean("." + root)
		}
	}
	r.Tools, r.Run = []string{"javac", "java"}, []string{"java", "-cp", built, class}
	r.Build = []string{"javac", "-encoding", "UTF-8", "-Xprefer:source", "-sourcepath", ".", "-d", built}
	for _, name := range sources {
		if !bytes.Contains(c.files[name].data, []byte("org.junit")) {
			r.Build = append(r.Build, r.argument(name))
		}
	}
}

// mainClass is the class that declares main, as the java command names it.
func mainClass(code []byte) string {
	var open []string
	declared := ""
	for _, m := range javaType.FindAllSubmatch(code[:javaMain.FindIndex(code)[0]], -1) {
		switch {
		case m[1] != nil:
			declared = string(m[1])
		case m[0][0] == '{':
			open, declared = append(open, declared), ""
		case len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	return strings.Join(open, "$")
}

func compileC(extensions []string, compiler ...string) func(*Contents, *Recipe) {
	return func(c *Contents, r *Recipe) {
		r.Tools, r.Run = compiler[:1], []string{"./" + built}
		r.Build = slices.Concat(compiler, []string{"-O2", "-pthread", "-I.", "-Iinclude", "-I../include", "-o", built})
		sources := c.companions(r.Entry, extensions, true)
		included := map[string]bool{}
		for _, name := range sources {
			for _, m := range cInclude.FindAllSubmatch(c.files[name].data, -1) {
				included[path.Join(path.Dir(name), string(m[1]))] = true
			}
		}
		for _, name := range sources {
			if !included[name] || name == r.Entry {
				r.Build = append(r.Build, r.argument(name))
			}
		}
		r.Build = append(r.Build, "-lm")
	}
}

func golang(c *Contents, r *Recipe) {
	r.Tools, r.Build, r.Run = []string{"go"}, []string{"go", "build", "-buildvcs=false", "-o", built}, []string{"./" + built}
	for folder := r.Folder; ; folder = path.Dir(folder) {
		if _, isModule := c.files[path.Join(folder, "go.mod")]; isModule {
			r.Build = append(r.Build, ".")
			return
		} else if folder == "." {
			break
		}
	}
	for _, name := range c.companions(r.Entry, []string{".go"}, false) {
		if !strings.HasSuffix(name, "_test.go") {
			r.Build = append(r.Build, r.argument(name))
		}
	}
}

// companions are the entry and the source files beside it that are not programs themselves.
// With below, so are those in lower folders, unless such a folder has a program of its own.
func (c *Contents) companions(entry string, extensions []string, below bool) []string {
	var parts []string
	home, hasProgram := path.Dir(entry), map[string]bool{}
	for _, name := range c.ownFiles() {
		within, ok := relative(home, name)
		if !ok || !slices.Contains(extensions, extension(name)) || inArchive(within) || !below && path.Dir(name) != home {
			continue
		}
		if languageOf(name).isProgram(c.code(name)) {
			hasProgram[path.Dir(name)] = path.Dir(name) != home
		} else {
			parts = append(parts, name)
		}
	}
	return append([]string{entry}, slices.DeleteFunc(parts, func(name string) bool { return hasProgram[path.Dir(name)] })...)
}
