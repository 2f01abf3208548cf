package wire

import (
	"fmt"
	"io"
	"sync"
)

// Writer writes whole lines, unbuffered, for any number of goroutines.
type Writer struct {
	mutex sync.Mutex
	out   io.Writer
	fail  func(error)
}

// NewWriter writes to out, and reports failures to fail.
func NewWriter(out io.Writer, fail func(error)) *Writer { return &Writer{out: out, fail: fail} }

// Printf writes the text and a newline in one write.
func (w *Writer) Printf(format string, args ...any) {
	text := append(fmt.Appendf(nil, format, args...), '\n')
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, err := w.out.Write(text); err != nil {
		w.fail(err)
	}
}
