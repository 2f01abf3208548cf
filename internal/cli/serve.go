package cli

import (
	"cmp"
	"fmt"
	"net"
	"strconv"

	"example.com/foothold/internal/board/programs"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/board/web"
)

const (
	loopback = "127.0.0.1"
	// usualPort is fixed so that a browser finds the game that it kept.
	usualPort = "8642"
)

type serveCommand struct {
	Addr      string   `placeholder:"HOST:PORT" help:"Where to listen. Without it, 127.0.0.1:8642, or any free port if that is taken. Port 0 is any free one."`
	AllowHost []string `placeholder:"NAME" help:"Another name by which browsers may reach this machine."`
	Bot       []string `sep:"none" placeholder:"COMMAND" help:"A bot of your own to offer in New game, with any settings as in a match. It may be repeated."`
}

func (serveCommand) Help() string {
	return `The page needs no network. It answers only you, unless --addr or --allow-host opens it to others.

Examples:

    foothold serve
    foothold serve --bot "python3 examples/python/bot.py"
    foothold serve --addr 127.0.0.1:9000
    foothold serve --addr 0.0.0.0:8642 --allow-host classroom.local`
}

func (c serveCommand) Run(s streams) error {
	host, port, err := net.SplitHostPort(cmp.Or(c.Addr, ":"+usualPort))
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return usagef("--addr is %.80q: give a host and a port from 0 to 65535, such as %s:%s", c.Addr, loopback, usualPort)
	}
	bots, err := programs.Read(c.Bot...)
	if err != nil {
		return usagef("--bot: %w", err)
	}
	defer bots.Close()
	// Elsewhere a bare ":port" means every network. Here that has to be asked for by name.
	host = cmp.Or(host, loopback)
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil && c.Addr == "" {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return fmt.Errorf("%w: choose another --addr", err)
	}
	ctx, stop := s.interruptible()
	defer stop()
	address := listener.Addr().(*net.TCPAddr)
	shared := !address.IP.IsLoopback() || len(c.AllowHost) > 0
	announce(s, address, shared)
	server := web.NewServer(web.Config{
		Stats: stats.Usual(), Bots: bots, Hosts: append(c.AllowHost, host), Shared: shared, Log: s.err,
	})
	defer fmt.Fprintln(s.err, "Stopped.")
	return server.Serve(ctx, listener)
}

func announce(s streams, address *net.TCPAddr, shared bool) {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = loopback
	}
	fmt.Fprintf(s.out, "Foothold is at http://%s/\n", net.JoinHostPort(host, strconv.Itoa(address.Port)))
	if shared {
		fmt.Fprintln(s.err, "Anyone who can reach it can play, with your bots too, and shares your statistics.")
	}
	fmt.Fprintln(s.err, "Ctrl-C stops it.")
}
