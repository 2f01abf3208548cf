package memory

import "golang.org/x/sys/unix"

// preferHugePages spares a table's random probes most of their TLB misses.
// It is only advice, and the table works without.
func preferHugePages(bytes []byte) { _ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) }
