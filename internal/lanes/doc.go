// Package lanes is the vector operations that the 128-bit kernels share, and all that differs between arm64 and
// WebAssembly. They need Go 1.27 with GOEXPERIMENT=simd. In any other build, this package only names the kernels.
//
// A kernel is fast only if these functions are inlined, so each must stay within the compiler's budget.
package lanes
