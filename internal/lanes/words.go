package lanes

import (
	"encoding/binary"
	"runtime"
	"unsafe"
)

// Word is eight bytes as a little-endian number. In WebAssembly, package binary would load them one by one.
func Word(bytes *[8]byte) uint64 {
	if runtime.GOARCH == "wasm" {
		return *(*uint64)(unsafe.Pointer(bytes))
	}
	return binary.LittleEndian.Uint64(bytes[:])
}

// PutWord undoes Word.
func PutWord(bytes *[8]byte, word uint64) {
	if runtime.GOARCH == "wasm" {
		*(*uint64)(unsafe.Pointer(bytes)) = word
		return
	}
	binary.LittleEndian.PutUint64(bytes[:], word)
}
