package web

import (
	"context"
	"errors"
	"net/netip"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sys/windows"
)

// dialledByOwner finds the process that holds the client's end, and compares its user with ours.
func dialledByOwner(ctx context.Context, client, server netip.AddrPort) (bool, error) {
	sockets, err := exec.CommandContext(ctx, "netstat", "-ano").Output()
	if err != nil {
		return false, err
	}
	for line := range strings.Lines(string(sockets)) {
		// The protocol, the two ends, the state in the system's language, and the process.
		fields := strings.Fields(line)
		if len(fields) >= 5 && fields[0] == "TCP" && fields[1] == client.String() && fields[2] == server.String() {
			id, err := strconv.ParseUint(fields[len(fields)-1], 10, 32)
			return err == nil && isOwners(uint32(id)), err
		}
	}
	return false, errors.New("netstat does not list the connection")
}

// isOwners is false for a process that may not be examined, as another user's may not.
func isOwners(id uint32) bool {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id)
	if err != nil {
		return false
	}
	defer windows.CloseHandle(process) //nolint:errcheck // only read
	var token windows.Token
	if windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token) != nil {
		return false
	}
	defer token.Close() //nolint:errcheck // only read
	theirs, err := token.GetTokenUser()
	if err != nil {
		return false
	}
	ours, err := windows.GetCurrentProcessToken().GetTokenUser()
	return err == nil && ours.User.Sid.Equals(theirs.User.Sid)
}
