//go:build !linux

package process

// Cores lists the processors that this process may use, where a bot can be kept to some of them. Here it cannot.
func Cores() []int { return nil }

// Mark is an entry for a child's environment. Only Linux has a janitor to look for it.
func Mark() string { return MarkName + "=" }

func readUsage([]int) Usage { return Usage{} }

func runnableThreads([]int) int { return 0 }

func spareThreads() int64 { return plenty }

func spareMemory() (free, total int64) { return plenty, plenty }

// SpareDisk is not known here.
func SpareDisk(string) int64 { return plenty }

// KilledForMemory is not known here.
func KilledForMemory() int64 { return 0 }

// Limits are not known here.
func Limits() (threads, fileBytes int64) { return plenty, plenty }

func addressSpace() int64 { return plenty }
