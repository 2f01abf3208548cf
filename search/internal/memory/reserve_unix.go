//go:build unix

package memory

import "golang.org/x/sys/unix"

func reserve(size int) ([]byte, error) {
	bytes, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		preferHugePages(bytes)
	}
	return bytes, err
}

// release cannot fail on a whole mapping that reserve made.
func release(bytes []byte) { _ = unix.Munmap(bytes) }
