// Package reloop gives the engine's WebAssembly back its loops and branches.
//
// So that a goroutine can resume in the middle of a function, Go compiles each function to one loop around a switch,
// and every jump goes through that switch. A browser's compiler then sees no loops, and keeps little in registers.
// This puts a second copy of the code in front, with ordinary control flow, which every fresh call runs. A function
// that resumes runs the code as Go wrote it.
//
// The format is the WebAssembly Core Specification's, chapter 5. Go's use of it is in cmd/internal/obj/wasm.
package reloop

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// hot is how the names of the functions worth a second copy begin.
var hot = []string{
	"example.com_foothold_position", "example.com_foothold_eval", "example.com_foothold_search",
	"example.com_foothold_internal_lanes", "cmp.", "math.", "math_bits.",
}

const (
	header = "\x00asm\x01\x00\x00\x00"

	customSection = 0
	codeSection   = 10
	functionNames = 1
)

type section struct {
	id      byte
	content []byte
}

// RewriteFile replaces a module with a faster one that does the same. The module must have its names,
// so link it without -s. The result keeps them only if asked to, for a profiler.
func RewriteFile(path string, keepNames bool) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	module, err = rewrite(module, keepNames)
	if err != nil {
		return fmt.Errorf("cannot rewrite %s: %w", path, err)
	}
	return os.WriteFile(path, module, 0o666)
}

func rewrite(module []byte, keepNames bool) ([]byte, error) {
	content, ok := bytes.CutPrefix(module, []byte(header))
	if !ok {
		return nil, errors.New("it is not a WebAssembly module")
	}
	sections, err := readSections(content)
	if err != nil {
		return nil, err
	}
	code := slices.IndexFunc(sections, func(s section) bool { return s.id == codeSection })
	named := slices.IndexFunc(sections, func(s section) bool {
		return s.id == customSection && bytes.HasPrefix(s.content, []byte("\x04name"))
	})
	if code < 0 || named < 0 {
		return nil, errors.New("the module lacks code, or the names of its functions")
	}
	names, err := readNames(sections[named].content)
	if err != nil {
		return nil, err
	}
	sections[code].content, err = rewriteCode(sections[code].content, names)
	if err != nil {
		return nil, err
	}
	result := []byte(header)
	for i, s := range sections {
		if i != named || keepNames {
			result = appendSized(append(result, s.id), s.content)
		}
	}
	return result, nil
}

func readSections(content []byte) (sections []section, err error) {
	r := reader{rest: content}
	for len(r.rest) > 0 {
		sections = append(sections, section{r.byte(), r.sized()})
	}
	return sections, r.err
}

// names is the functions that the module defines. Their numbers follow those of the imported ones, which have no names.
type names struct {
	first   int
	defined []string
}

func (n names) of(function int) string {
	if function < n.first || function >= n.first+len(n.defined) {
		return ""
	}
	return n.defined[function-n.first]
}

func readNames(content []byte) (n names, err error) {
	r := reader{rest: content}
	r.sized()
	if r.byte() != functionNames {
		return n, errors.New("the module lacks the names of its functions")
	}
	r.number()
	for i := range r.number() {
		n.first = r.number() - i
		n.defined = append(n.defined, string(r.sized()))
	}
	return n, r.err
}

func rewriteCode(content []byte, n names) ([]byte, error) {
	r := reader{rest: content}
	if r.number() != len(n.defined) {
		return nil, errors.New("some of the module's functions have no name")
	}
	result := appendNumber(nil, len(n.defined))
	for _, name := range n.defined {
		body := r.sized()
		if slices.ContainsFunc(hot, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			var err error
			body, err = rewriteFunction(body, n)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		result = appendSized(result, body)
	}
	return result, r.err
}

// reader keeps its first error, and then reads zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) take(count int) []byte {
	if count > len(r.rest) {
		r.rest, r.err = nil, errors.New("the module is cut short")
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) byte() byte {
	for _, b := range r.take(1) {
		return b
	}
	return 0
}

// number is LEB128. A negative one comes out as some number that is not.
func (r *reader) number() (value int) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		value |= int(b&0x7f) << shift & (1<<31 - 1)
		if b < 0x80 {
			return value
		}
	}
}

func (r *reader) sized() []byte { return r.take(r.number()) }

func appendNumber(to []byte, value int) []byte { return binary.AppendUvarint(to, uint64(value)) }

func appendSized(to, content []byte) []byte {
	return append(appendNumber(to, len(content)), content...)
}
