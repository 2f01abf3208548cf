package pgn

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lock waits for the file's lock. Windows bars readers from locked bytes, so
// it locks one far past the end. Where there are no locks, a record still goes
// out whole, in one appending write.
func lock(file *os.File) (unlock func()) {
	handle := windows.Handle(file.Fd())
	place := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	_ = windows.LockFileEx(handle, windows.LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, place)
	return func() { _ = windows.UnlockFileEx(handle, 0, 1, 0, place) }
}
