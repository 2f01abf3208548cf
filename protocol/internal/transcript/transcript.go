// Package transcript replays golden conversations for tests. In a transcript,
//
//	# is a comment,
//	$ starts an engine, with any words as its flags,
//	> is a line of input, as a Go string if it is in quotes,
//	@ is an event: "end of input", or "wait" and a duration,
//
// and every other line is output, which go test -update rewrites. A line of
// output stands after the input that let it out: the next is sent only once the
// engine has nothing left to do. Time is simulated and passes only in a wait,
// so every search must be one that ends by itself.
package transcript

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/foothold/internal/dev/golden"
)

// Engine holds one conversation.
type Engine func(flags []string, in io.Reader, out io.Writer) error

// Tidy rewrites the output that one line drew, to leave out what may vary.
type Tidy func(flags []string, output string) string

// SetOptions gives set each flag that is written NAME=VALUE.
func SetOptions(flags []string, set func(name, value string) error) error {
	for _, flag := range flags {
		if name, value, ok := strings.Cut(flag, "="); ok {
			if err := set(name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// Check replays every transcript in a folder, each as a subtest.
func Check(t *testing.T, folder string, engine Engine, tidy Tidy) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.txt"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts in %s: %v", folder, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { checkFile(t, path, &player{t: t, engine: engine, tidy: tidy}) })
		})
	}
}

func checkFile(t *testing.T, path string, p *player) {
	script, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(script)) {
		p.play(strings.TrimSuffix(line, "\n"))
	}
	p.endInput()
	golden.Check(t, path, p.record.String())
}

type player struct {
	t      *testing.T
	engine Engine
	tidy   Tidy
	record bytes.Buffer

	flags []string
	input io.WriteCloser

	mutex  sync.Mutex
	output strings.Builder
}

func (p *player) play(line string) {
	mark, text, _ := strings.Cut(line, " ")
	switch mark {
	case "#":
	case "$":
		p.endInput()
		p.start(strings.Fields(text))
	case ">":
		if unquoted, err := strconv.Unquote(text); err == nil {
			text = unquoted
		} else {
			text += "\n"
		}
		fmt.Fprint(p.input, text)
	case "@":
		p.event(text)
	default:
		return
	}
	fmt.Fprintln(&p.record, line)
	p.collect()
}

func (p *player) start(flags []string) {
	in, input := io.Pipe()
	p.flags, p.input = flags, input
	go func() {
		if err := p.engine(flags, in, p); err != nil {
			fmt.Fprintf(p, "(the engine fails: %v)\n", err)
		}
		in.CloseWithError(nil)
	}()
}

func (p *player) event(text string) {
	if text == "end of input" {
		p.closeInput()
		return
	}
	duration, err := time.ParseDuration(strings.TrimPrefix(text, "wait "))
	if err != nil {
		p.t.Errorf("unknown event %q", text)
	}
	time.Sleep(duration)
}

func (p *player) closeInput() {
	if p.input != nil {
		_ = p.input.Close() // A pipe's Close cannot fail.
	}
}

func (p *player) endInput() {
	p.closeInput()
	p.collect()
}

func (p *player) Write(text []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.Write(text)
}

func (p *player) collect() {
	synctest.Wait()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	output := p.output.String()
	if p.tidy != nil {
		output = p.tidy(p.flags, output)
	}
	p.record.WriteString(output)
	p.output.Reset()
}
