//go:build !unix

package memory

// reserve relies on Go starting a large allocation on a page.
func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

func release([]byte) {}
