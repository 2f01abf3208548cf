// Package lanes is what the kernels share: operations on 128-bit vectors, and a plain Go matrix.
// It has all that differs between arm64 and WebAssembly. The vectors need Go 1.27 with GOEXPERIMENT=simd.
//
// A kernel is fast only if the small functions here are inlined: check with -gcflags=-m.
package lanes
