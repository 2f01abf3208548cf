// Package asmgen holds the programs that write Foothold's assembly, one folder
// for each file. It is a module of its own, so that users never download avo.
// Run `go generate ./...` here after changing one.
//
// Every kernel has a portable twin, which tests hold equal to it. The twin runs
// where there are no vector kernels, and everywhere under the build tag purego.
package asmgen
