package build

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// respellIncludes mends the #include lines that work only on Windows or macOS, where a name's case does not matter
// and a backslash may part folders.
func (j *job) respellIncludes() error {
	sources := j.files.names(func(name string) bool { return isCSource(name) || isHeader(name) })
	// spellings has every ending of a source's path, in lower case and as it is.
	spellings, exists := map[string]string{}, map[string]bool{}
	for _, name := range sources {
		for more := true; more; _, name, more = strings.Cut(name, "/") {
			spellings[strings.ToLower(name)], exists[name] = name, true
		}
	}
	for _, name := range sources {
		text := cInclude().ReplaceAllFunc(j.files[name], func(line []byte) []byte {
			written := cInclude().FindSubmatch(line)[1]
			included := path.Clean(strings.ReplaceAll(string(written), `\`, "/"))
			below := strings.TrimLeft(included, "./")
			spelling := spellings[strings.ToLower(below)]
			if exists[below] {
				spelling = below
			}
			if spelling == "" || spelling == below && !bytes.Contains(written, []byte(`\`)) {
				return line
			}
			return []byte(`#include "` + strings.TrimSuffix(included, below) + spelling + `"`)
		})
		if !bytes.Equal(text, j.files[name]) {
			j.files[name] = text
			if err := os.WriteFile(filepath.Join(j.root, name), text, 0o755); err != nil {
				return err
			}
		}
	}
	return nil
}
