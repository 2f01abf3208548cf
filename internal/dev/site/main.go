// Command site writes the board as static files, with the engine as WebAssembly, for any web server to host.
//
//	go run ./internal/dev/site [-plain] FOLDER
//
// A host such as Canvas redirects each file but the page to a signed address on another origin. From there a
// module cannot import, a worker cannot start, and fetch may not read. So the site loads only classic scripts.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/dev/fastgo"
	"example.com/foothold/internal/dev/reloop"
)

const (
	enginePackage = "example.com/foothold/internal/board/wasm"
	// These folders are in the source.
	pageFolder = "internal/board/web/page"
	ownScripts = "internal/dev/site/script"
	// script/transport.js asks for the parcels by these names.
	engineParcel     = "engine.js"
	towersBookParcel = "towers-book.js"
)

// files is the contents of the site's files, by name.
type files map[string][]byte

func main() {
	plain := flag.Bool("plain", false, "Use your own Go in place of "+fastgo.Toolchain+". The engine is then much slower.")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/dev/site [-plain] FOLDER")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *plain); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
	fmt.Printf("The site is in %s. Put that folder on any web server.\n", flag.Arg(0))
}

func run(folder string, plain bool) error {
	if !mayFill(folder) {
		return fmt.Errorf("%s holds other files, which might be overwritten: name a new or empty folder", folder)
	}
	goCommand := fastgo.Command
	if plain {
		goCommand = func(args ...string) *exec.Cmd { return exec.Command("go", args...) }
	} else if err := fastgo.Fetch(); err != nil {
		return fmt.Errorf("%w\n-plain uses your own Go, and gives a much slower site", err)
	}
	site, err := build(goCommand)
	if err != nil {
		return err
	}
	return site.write(folder)
}

// mayFill is whether a folder is new, empty, or an earlier copy of the site. The first sites had an engine.wasm.
func mayFill(folder string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	present, _ := os.ReadDir(folder)
	return len(present) == 0 || has(towersBookParcel) || has("engine.wasm")
}

func build(goCommand func(...string) *exec.Cmd) (files, error) {
	source, err := output(goCommand("list", "-f", "{{.Dir}}", "example.com/foothold"))
	if err != nil {
		return nil, fmt.Errorf("run this inside Foothold's source: %w", err)
	}
	site, err := page(source)
	if err != nil {
		return nil, err
	}
	site[towersBookParcel], err = parcel(filepath.Join(source, "search/book/towers8.book"))
	if err != nil {
		return nil, err
	}
	site[engineParcel], err = engine(goCommand, source)
	return site, err
}

// engine is a parcel of the engine's code and the worker's scripts.
func engine(goCommand func(...string) *exec.Cmd, source string) (script []byte, err error) {
	scratch, err := os.MkdirTemp("", "foothold-site")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	code := filepath.Join(scratch, "engine.wasm")
	profile := "-pgo=" + filepath.Join(source, "default.pgo")
	compile := goCommand("build", "-trimpath", profile, "-ldflags=-w", "-o", code, enginePackage)
	compile.Env = append(compile.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, err := output(compile); err != nil {
		return nil, fmt.Errorf("cannot build the engine: %w", err)
	}
	if err := reloop.RewriteFile(code, false); err != nil {
		return nil, err
	}
	// Go's glue for WebAssembly must be that of the compiler that built the engine.
	goRoot, err := output(goCommand("env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	return parcel(code, filepath.Join(goRoot, "lib/wasm/wasm_exec.js"), filepath.Join(source, ownScripts, "worker.js"))
}

func output(command *exec.Cmd) (string, error) {
	command.Stderr = os.Stderr
	text, err := command.Output()
	return strings.TrimSpace(string(text)), err
}

func (f files) write(folder string) error {
	for name, content := range f {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
