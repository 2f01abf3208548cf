// Command site writes the board as static files, with the engine as WebAssembly, for any web server to host under any path.
//
//	go run ./internal/dev/site FOLDER
package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/board/web"
)

const enginePackage = "example.com/foothold/internal/board/wasm"

// static is what the site has in place of the server.
//
//go:embed static
var static embed.FS

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/dev/site FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
	fmt.Printf("The site is in %s. Put that folder on any web server.\n", os.Args[1])
}

// write fills a new folder, or updates one that it wrote before.
func write(folder string) error {
	engine := filepath.Join(folder, "engine.wasm")
	if present, _ := os.ReadDir(folder); len(present) > 0 {
		if _, err := os.Stat(engine); err != nil {
			return fmt.Errorf("%s holds other files, which might be overwritten: name a new or empty folder", folder)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-trimpath", "-pgo=off", "-ldflags=-s -w", "-o", engine, enginePackage)
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("cannot build the engine (run this inside Foothold's source): %w", err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	// Go's glue for WebAssembly must be that of the compiler that built the engine.
	glue := os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm"))
	if err := copyFiles(folder, glue, "wasm_exec.js"); err != nil {
		return err
	}
	if err := copyFiles(folder, web.Page(), "."); err != nil {
		return err
	}
	own, _ := fs.Sub(static, "static") // fails only for a malformed name
	return copyFiles(folder, own, ".")
}

// copyFiles is [os.CopyFS], but replaces what is there.
func copyFiles(folder string, from fs.FS, root string) error {
	return fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(folder, path), 0o777)
		}
		content, err := fs.ReadFile(from, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, path), content, 0o666)
	})
}
