//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// HasAVX2 reports whether the processor can run the kernels that are in assembly.
var HasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// Kernels names the kernels in use.
func Kernels() string {
	if HasAVX2 {
		return "AVX2"
	}
	return "plain Go"
}
