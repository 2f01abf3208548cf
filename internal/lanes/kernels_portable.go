//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package lanes

// Kernels names the kernels in use.
func Kernels() string { return "plain Go" }
