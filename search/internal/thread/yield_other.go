//go:build !linux

package thread

// Yield is needed only on Linux.
func Yield() {}
