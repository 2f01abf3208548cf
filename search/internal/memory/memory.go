// Package memory provides the large tables of a search.
package memory

import (
	"fmt"
	"math"
	"runtime"
	"unsafe"
)

// MiB is the bytes in a mebibyte.
const MiB = 1 << 20

// Block is zeroed memory that starts on a cache line. Where the system allows,
// it lies outside Go's heap: the collector would let garbage grow to the size
// of a table before it ran. Items is valid until Free, while the Block is reachable.
type Block[T any] struct {
	Items   []T
	bytes   []byte
	cleanup runtime.Cleanup
}

// Allocate makes a block of as many items as fit in size bytes, and at least one.
// T must hold no pointers. Pages cost nothing until they are first touched.
func Allocate[T any](size int) (*Block[T], error) {
	itemSize := int(unsafe.Sizeof(*new(T)))
	count := max(size/itemSize, 1)
	bytes, err := reserve(count * itemSize)
	if err != nil {
		return nil, fmt.Errorf("cannot allocate %d MiB: %w", size/MiB, err)
	}
	block := &Block[T]{Items: unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), count), bytes: bytes}
	block.cleanup = runtime.AddCleanup(block, release, bytes)
	return block, nil
}

// Clear zeroes the block.
func (b *Block[T]) Clear() {
	clear(b.bytes)
	runtime.KeepAlive(b)
}

// Free returns the memory now, without waiting for the collector. A nil block is fine.
func (b *Block[T]) Free() {
	if b == nil || b.bytes == nil {
		return
	}
	b.cleanup.Stop()
	release(b.bytes)
	*b = Block[T]{}
}

// Check refuses a size, in MiB, that this machine cannot hold.
func Check(mebibytes int) error {
	if most := min(limit(), math.MaxInt) / MiB; uint64(mebibytes) > most {
		return fmt.Errorf("%d MiB is more than the %d MiB that this machine can hold", mebibytes, most)
	}
	return nil
}
