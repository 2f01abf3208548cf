package web

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"os"

	"github.com/prometheus/procfs"
)

// dialledByOwner counts root as the owner: root can read the games anyway, and relays for WSL and for containers.
func dialledByOwner(_ context.Context, client, server netip.AddrPort) (bool, error) {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return false, err
	}
	end := func(ip net.IP, port uint64) netip.AddrPort { return endOf(&net.TCPAddr{IP: ip, Port: int(port)}) }
	// Each table is read twice, since a reading can skip a socket while others open and close.
	//nolint:staticcheck // The kernel still keeps these tables, and netlink would be a protocol to write by hand.
	for _, table := range []func() (procfs.NetTCP, error){proc.NetTCP, proc.NetTCP6, proc.NetTCP, proc.NetTCP6} {
		sockets, _ := table() // A machine may have no IPv6.
		for _, socket := range sockets {
			if end(socket.LocalAddr, socket.LocalPort) == client && end(socket.RemAddr, socket.RemPort) == server {
				// A socket that its program has closed has no inode, and may be listed as root's.
				open := socket.Inode != 0
				return open && (socket.UID == uint64(os.Geteuid()) || socket.UID == 0), nil
			}
		}
	}
	return false, errors.New("/proc/net/tcp does not list the connection")
}
