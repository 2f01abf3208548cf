//go:build unix

package process

import (
	"errors"
	"os"
	"slices"
	"syscall"
)

// sparePipes covers a launch, and leaves descriptors for the record, the logs and the process table.
const sparePipes = 7

func checkDescriptors() error {
	var held []*os.File
	defer func() { closeAll(held...) }()
	for range sparePipes {
		reader, writer, err := os.Pipe()
		if err != nil {
			return &Shortage{"too many open files: raise ulimit -n"}
		}
		held = append(held, reader, writer)
	}
	return nil
}

func isShortage(err error) bool {
	errno, _ := errors.AsType[syscall.Errno](err)
	return slices.Contains([]syscall.Errno{syscall.EAGAIN, syscall.ENOMEM, syscall.EMFILE, syscall.ENFILE, syscall.EIO, syscall.ETXTBSY}, errno)
}
