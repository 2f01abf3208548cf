//go:build !linux

// Package thread lets a busy thread make way for the one that reads a stop.
package thread

// Yield is needed only on Linux.
func Yield() {}
