//go:build unix

package pgn

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock waits for the file's lock. Some cluster file systems have no locks;
// there a record still goes out whole, in one appending write.
func lock(file *os.File) (unlock func()) {
	fd := int(file.Fd())
	for {
		if err := unix.Flock(fd, unix.LOCK_EX); !errors.Is(err, unix.EINTR) {
			return func() { _ = unix.Flock(fd, unix.LOCK_UN) }
		}
	}
}
