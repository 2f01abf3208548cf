package build

import (
	"strings"
	"sync"

	"example.com/foothold/internal/format/textfile"
)

// excerpt keeps both ends of a build's output: a compiler's first error is the one to mend, and a script's last.
type excerpt struct {
	mutex      sync.Mutex
	head, tail []byte
	cut        bool
}

func (e *excerpt) Write(data []byte) (int, error) {
	const half = maxOutput / 2
	e.mutex.Lock()
	defer e.mutex.Unlock()
	room := min(len(data), half-len(e.head))
	e.head, e.tail = append(e.head, data[:room]...), append(e.tail, data[room:]...)
	if len(e.tail) > half {
		e.tail, e.cut = e.tail[len(e.tail)-half:], true
	}
	return len(data), nil
}

// String is safe to print on a terminal.
func (e *excerpt) String() string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	text := string(e.head)
	if e.cut {
		text += "\n[The middle of the output is left out.]\n"
	}
	lines := strings.Split(strings.NewReplacer("\t", "    ", "\r\n", "\n").Replace(text+string(e.tail)), "\n")
	for i, line := range lines {
		lines[i] = textfile.Printable(line)
	}
	return strings.TrimRight(strings.Join(lines, "\n"), " \n")
}
