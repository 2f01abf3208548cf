package web

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// asNobody is a shell of another user, with a connection to the address as file 3.
func asNobody(t *testing.T, address, script string) *exec.Cmd {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("only root can act as another user")
	}
	host, port, _ := net.SplitHostPort(address)
	shell := exec.CommandContext(t.Context(), "bash", "-c", fmt.Sprintf("exec 3<>/dev/tcp/%s/%s; %s", host, port, script))
	shell.Dir, shell.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	return shell
}

func TestAnotherUserIsAdmittedOnlyToASharedServer(t *testing.T) {
	const request = `POST /api/archive HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/json\r\n` +
		`Content-Length: 2\r\n\r\n{}`
	for shared, want := range map[bool]string{false: "belongs to another user", true: `{"pgn":""}`} {
		s := newSite(t, t.TempDir(), func(s *Server) { s.config.Shared = shared })
		answer, err := asNobody(t, strings.TrimPrefix(s.url, "http://"), "printf '"+request+"' >&3; cat <&3").Output()
		if !strings.Contains(string(answer), want) {
			t.Errorf("shared %v: got %q, %v, want %q", shared, answer, err, want)
		}
	}
}

func TestAUserWhoHasHungUpIsNotTakenForRoot(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close() //nolint:errcheck // only a test's
	if err := asNobody(t, listener.Addr().String(), "echo >&3").Run(); err != nil {
		t.Fatal(err)
	}
	connection, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close() //nolint:errcheck // only a test's
	if owners, _ := dialledByOwner(t.Context(), endOf(connection.RemoteAddr()), endOf(connection.LocalAddr())); owners {
		t.Error("the connection was taken for the owner's")
	}
}

func TestAConnectionThatIsNotListedIsNoOnes(t *testing.T) {
	end := netip.MustParseAddrPort("127.0.0.1:0")
	if owners, err := dialledByOwner(t.Context(), end, end); owners || err == nil {
		t.Errorf("got %v, %v, want an error", owners, err)
	}
}
