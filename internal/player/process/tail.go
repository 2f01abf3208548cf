package process

import (
	"io"
	"strings"
	"sync"
)

const (
	tailBytes = 8 << 10
	tailLines = 40
)

// tail is a writer that keeps the end of its input and never fails.
type tail struct {
	copyTo io.Writer
	mutex  sync.Mutex
	kept   []byte
	// fresh is how many bytes have come since the last take.
	fresh int
	pipeReader
}

func (t *tail) Write(data []byte) (int, error) {
	if t.copyTo != nil {
		_, _ = t.copyTo.Write(data) // A full disk must not stall the bot.
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.kept = append(t.kept, data[max(0, len(data)-tailBytes):]...)
	t.fresh = min(t.fresh+len(data), tailBytes)
	if extra := len(t.kept) - tailBytes; extra > 0 {
		t.kept = t.kept[:copy(t.kept, t.kept[extra:])]
	}
	return len(data), nil
}

func (t *tail) empty() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.kept) == 0
}

func (t *tail) lines() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	lines := strings.FieldsFunc(string(t.kept), func(r rune) bool { return r == '\n' || r == '\r' })
	return lines[max(0, len(lines)-tailLines):]
}

func (t *tail) take() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := string(t.kept[len(t.kept)-t.fresh:])
	t.fresh = 0
	return text
}
