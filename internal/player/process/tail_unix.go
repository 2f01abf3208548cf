//go:build unix

package process

import (
	"errors"
	"os"
	"sync"
	"syscall"
)

// pipeReader lets two goroutines read one pipe, and keeps what they read in order.
type pipeReader struct {
	reading sync.Mutex
	// buffer holds all that a pipe can.
	buffer [64 << 10]byte
}

// follow copies a pipe until it ends or is closed.
func (t *tail) follow(pipe *os.File) {
	raw, err := pipe.SyscallConn()
	for ended := false; err == nil && !ended; {
		err = raw.Read(func(descriptor uintptr) bool {
			length, err := t.readOnce(descriptor)
			ended = length == 0
			return !errors.Is(err, syscall.EAGAIN)
		})
	}
}

// catchUp copies what is in the pipe now, without waiting.
func (t *tail) catchUp(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(descriptor uintptr) { _, _ = t.readOnce(descriptor) }) // A closed pipe has been read to its end.
	}
}

func (t *tail) readOnce(descriptor uintptr) (int, error) {
	t.reading.Lock()
	defer t.reading.Unlock()
	length, err := syscall.Read(int(descriptor), t.buffer[:])
	if length > 0 {
		_, _ = t.Write(t.buffer[:length])
	}
	return length, err
}
