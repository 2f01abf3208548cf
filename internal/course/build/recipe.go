package build

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	runScript, buildScript                       = "run.sh", "build.sh"
	javaLanguage, javaScriptLanguage, goLanguage = "Java", "JavaScript", "Go"
	// built is the name of what a compiler makes. No student's file is likely to have it.
	built = "bot.built"
)

// recipe is one way to build a program and start it, by commands that run in a folder of the submission.
type recipe struct {
	folder     string
	build, run []string
}

type language struct {
	name       string
	extensions []string
	// tools are the programs that the machine must have.
	tools []string
	// main finds a main function. It is nil if any file of the language can be run.
	main func() *regexp.Regexp
	// recipes are tried in order. Their compiler's output is named out.
	recipes func(f files, program, out string) []recipe
}

var (
	cMain    = pattern(`(?m)(?:^|\b(?:int|void|signed|auto|int32_t)\s+)main\s*\(`)
	javaMain = pattern(`\bvoid\s+main\s*\(`)
	goMain   = pattern(`\bfunc\s+main\s*\(`)
	// commentOrString matches those of C, C++, Java and Go well enough to tell whether a file has a main function.
	commentOrString = pattern(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|//[^\n]*|(?s:/\*.*?\*/)`)
	javaPackage     = pattern(`(?m)^\s*package\s+([\pL\d_.]+)\s*;`)
	javaType        = pattern(`[{}]|\b(?:class|record|enum|interface)\s+([\pL\d_$]+)`)
	cInclude        = pattern(`#\s*include\s*"([^"]+)"`)
	pythonImport    = pattern(`(?m)^\s*(?:from|import)\s+(\.|[\pL\d_]+)`)
)

func languageOf(name string) *language {
	for _, l := range []language{
		{"Python", []string{".py"}, []string{"python3"}, nil, python},
		{javaLanguage, []string{".java"}, []string{"javac", "java"}, javaMain, java},
		{"C", []string{".c"}, []string{"gcc"}, cMain, cFamily},
		{"C++", []string{".cpp", ".cc", ".cxx"}, []string{"g++"}, cMain, cFamily},
		{javaScriptLanguage, []string{".js", ".mjs", ".cjs"}, []string{"node"}, nil, javaScript},
		{goLanguage, []string{".go"}, []string{"go"}, goMain, golang},
	} {
		if slices.Contains(l.extensions, extension(name)) {
			return &l
		}
	}
	return nil
}

func isCSource(name string) bool {
	return slices.Contains([]string{".c", ".cpp", ".cc", ".cxx"}, extension(name))
}

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".hh"}, extension(name))
}

func (f files) isProgram(name string) bool {
	l := languageOf(name)
	return l != nil && len(bytes.TrimSpace(f[name])) > 0 && (l.main == nil || l.main().Match(f.code(name)))
}

// code is a compiled language's source without its comments and strings.
func (f files) code(name string) []byte { return commentOrString().ReplaceAll(f[name], []byte(" ")) }

// arguments are files' paths from a folder, which no program can take for flags.
func arguments(folder string, names ...string) (words []string) {
	for _, name := range names {
		within, _ := filepath.Rel(folder, name) // Both are paths within the submission.
		words = append(words, "./"+filepath.ToSlash(within))
	}
	return words
}

func script(f files, program, _ string) []recipe {
	folder := path.Dir(program)
	start := func(name string) []string {
		text, exists := f[path.Join(folder, name)]
		switch {
		case !exists:
			return nil
		case bytes.HasPrefix(text, []byte("#!")):
			return []string{"./" + name}
		}
		return []string{"bash", name}
	}
	return []recipe{{folder, start(buildScript), start(runScript)}}
}

func javaScript(_ files, program, _ string) []recipe {
	folder, file := path.Dir(program), "./"+path.Base(program)
	return []recipe{{folder, []string{"node", "--check", file}, []string{"node", file}}}
}

// asPackage runs a module of a package whose own folder was handed in, and so has lost its name.
const asPackage = `import runpy, sys, types
sys.modules[%[1]q] = types.ModuleType(%[1]q); sys.modules[%[1]q].__path__ = ["."]
runpy.run_module(%[1]q + "." + sys.argv.pop(), run_name="__main__", alter_sys=True)`

// python runs a file as a script, or as a module from each folder above it. One that imports its own package
// is tried as a module first, so that the error which its author is shown is a real one.
func python(f files, program, _ string) []recipe {
	from := func(folder string, run ...string) recipe {
		check := append([]string{"python3", "-I", "-m", "py_compile"}, arguments(folder, program)...)
		return recipe{folder, check, append([]string{"python3"}, run...)}
	}
	home, module := path.Dir(program), stem(program)
	var asModule []recipe
	for folder := home; !strings.Contains(path.Base(folder), "."); folder = path.Dir(folder) {
		module = path.Base(folder) + "." + module
		asModule = append(asModule, from(path.Dir(folder), "-m", module))
	}
	asScript := []recipe{from(home, "./"+path.Base(program))}
	for _, m := range pythonImport().FindAllSubmatch(f[program], -1) {
		if name := string(m[1]); name == "." {
			return append(asModule, from(home, "-c", fmt.Sprintf(asPackage, "submission"), stem(program)))
		} else if slices.Contains(strings.Split(home, "/"), name) && f[path.Join(home, name+".py")] == nil {
			return append(asModule, asScript...)
		}
	}
	return append(asScript, asModule...)
}

// java compiles a program with the files beside it. The compiler finds other packages by their folders.
func java(f files, program, out string) (recipes []recipe) {
	code, folder := f.code(program), path.Dir(program)
	class := cmp.Or(mainClass(code), stem(program))
	if m := javaPackage().FindSubmatch(code); m != nil {
		class = string(m[1]) + "." + class
		if root, ok := strings.CutSuffix("/"+folder, "/"+strings.ReplaceAll(string(m[1]), ".", "/")); ok {
			folder = path.Clean("." + root)
		}
	}
	compile := []string{"javac", "-encoding", "UTF-8", "-Xprefer:source", "-sourcepath", ".", "-d", out}
	classPath := arguments(folder, f.names(func(name string) bool { return extension(name) == ".jar" })...)
	if len(classPath) > 0 {
		compile = append(compile, "-proc:none", "-cp", strings.Join(classPath, string(filepath.ListSeparator)))
	}
	classPath = slices.Concat([]string{out}, classPath, []string{".", "../resources"})
	run := []string{"java", "-cp", strings.Join(classPath, string(filepath.ListSeparator)), class}
	beside := f.names(func(name string) bool {
		isPart := extension(name) == ".java" && !bytes.Contains(f[name], []byte("org.junit"))
		return isPart && name != program && path.Dir(name) == path.Dir(program)
	})
	for _, sources := range [][]string{slices.DeleteFunc(slices.Clone(beside), f.isProgram), nil, beside} {
		build := slices.Concat(compile, arguments(folder, program), arguments(folder, sources...))
		recipes = append(recipes, recipe{folder, build, run})
	}
	return recipes
}

// mainClass is the class that declares main, as the java command names it.
func mainClass(code []byte) string {
	var open []string
	declared := ""
	for _, m := range javaType().FindAllSubmatch(code[:javaMain().FindIndex(code)[0]], -1) {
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

// cFamily compiles a program with the sources in and below its folder; then with their tests too;
// then with all of the submission's sources and headers; then by itself; and last with any C sources as C, not C++.
func cFamily(f files, program, out string) (recipes []recipe) {
	folder, compiler := path.Dir(program), []string{"g++", "-std=gnu++2a"}
	if extension(program) == ".c" {
		compiler = []string{"gcc"}
	}
	var everyHeader []string
	for _, name := range f.names(func(name string) bool { return isHeader(name) && !isTest(name) }) {
		everyHeader = append(everyHeader, "-I"+arguments(folder, path.Dir(name))[0])
	}
	for _, way := range []struct{ sources, flags []string }{
		{f.cParts(program, folder, false), nil},
		{f.cParts(program, folder, true), nil},
		{f.cParts(program, ".", false), slices.Compact(slices.Sorted(slices.Values(everyHeader)))},
		{nil, nil},
	} {
		build := slices.Concat(compiler, []string{"-O2", "-pthread", "-I.", "-Iinclude", "-I../include"}, way.flags,
			[]string{"-o", out}, arguments(folder, program), arguments(folder, way.sources...), []string{"-lm"})
		recipes = append(recipes, recipe{folder, build, []string{"./" + out}})
	}
	isC := func(name string) bool { return extension(name) == ".c" }
	if mixed := recipes[0]; !isC(program) && slices.ContainsFunc(mixed.build, isC) {
		mixed.build = slices.Concat([]string{"gcc"}, mixed.build[1:], []string{"-lstdc++"})
		recipes = append(recipes, mixed)
	}
	return recipes
}

// cParts are the sources in and below a folder that are not included by another, and have no main function.
// Any other folder that has a program of its own is left out, with all below it.
func (f files) cParts(program, folder string, withTests bool) []string {
	sources := f.names(func(name string) bool {
		within, below := relative(folder, name)
		isC := extension(name) == ".c" || isCSource(name) && extension(program) != ".c"
		return below && isC && (withTests || !isTest(within) || name == program)
	})
	leftOut := map[string]bool{}
	for _, name := range sources {
		if f.isProgram(name) {
			_, isShared := relative(path.Dir(name), program)
			leftOut[name], leftOut[path.Dir(name)] = true, !isShared
			if name != program {
				continue
			}
		}
		for _, m := range cInclude().FindAllSubmatch(f[name], -1) {
			leftOut[path.Join(path.Dir(name), string(m[1]))] = true
		}
	}
	return slices.DeleteFunc(sources, func(name string) bool {
		for name != "." && !leftOut[name] {
			name = path.Dir(name)
		}
		return leftOut[name]
	})
}

func golang(f files, program, out string) []recipe {
	folder := path.Dir(program)
	inModule := len(f.names(func(name string) bool {
		_, below := relative(path.Dir(name), program)
		return path.Base(name) == "go.mod" && below
	})) > 0
	sources := arguments(folder, f.names(func(name string) bool {
		isPart := extension(name) == ".go" && path.Dir(name) == folder && !strings.HasSuffix(name, "_test.go")
		return name == program || isPart && !f.isProgram(name)
	})...)
	if inModule {
		sources = []string{"."}
	}
	build := append([]string{"go", "build", "-buildvcs=false", "-o", out}, sources...)
	return []recipe{{folder, build, []string{"./" + out}}}
}
