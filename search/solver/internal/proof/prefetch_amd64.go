//go:build !purego

package proof

// Prefetch starts to load a bucket into the cache.
//
//go:noescape
func Prefetch(line *Bucket)
