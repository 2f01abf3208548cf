//go:build !windows

package cli

import (
	"errors"
	"os"
	"syscall"
)

// enableEscapes has nothing to do where terminals always obey ANSI escapes.
func enableEscapes(*os.File) bool { return true }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
