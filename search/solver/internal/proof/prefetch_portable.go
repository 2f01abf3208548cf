//go:build !amd64 || purego

package proof

// Prefetch does nothing: Go has no portable way to ask for a cache line.
func Prefetch(*Bucket) {}
