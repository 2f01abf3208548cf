//go:build !linux && !windows

package web

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"strings"
)

// dialledByOwner looks for the client's end among the owner's own sockets.
func dialledByOwner(ctx context.Context, client, server netip.AddrPort) (bool, error) {
	owner, port := fmt.Sprint("-u", os.Geteuid()), fmt.Sprint("-iTCP:", client.Port())
	sockets, err := exec.CommandContext(ctx, "lsof", "-nP", "-Fn", "-a", owner, port).Output()
	// lsof's status is 1 whenever it finds nothing.
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		return false, err
	}
	return strings.Contains(string(sockets), fmt.Sprintf("\nn%v->%v\n", client, server)), nil
}
