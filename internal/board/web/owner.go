package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
)

// Every user of a machine can dial its loopback address. So the server asks the system whose program is at the
// other end of each connection, and the owner needs no password in the address.

var errStranger = errors.New("this Foothold belongs to another user of this machine: start your own with foothold serve")

// admissionKey finds, in a request's context, a function that gives the reason to refuse its connection.
type admissionKey struct{}

func (s *Server) withAdmission(ctx context.Context, connection net.Conn) context.Context {
	return context.WithValue(ctx, admissionKey{}, sync.OnceValue(func() error {
		if s.config.Shared {
			return nil
		}
		owners, err := dialledByOwner(ctx, endOf(connection.RemoteAddr()), endOf(connection.LocalAddr()))
		switch {
		case err != nil:
			return fmt.Errorf("cannot tell which user is calling (%w): to admit anyone on this machine, "+
				"start foothold serve with --allow-host localhost", err)
		case !owners:
			return errStranger
		}
		return nil
	}))
}

// admit keeps other users out.
func admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		admission := r.Context().Value(admissionKey{}).(func() error)
		if err := admission(); err != nil {
			w.Header().Set("Connection", "close")
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func endOf(address net.Addr) netip.AddrPort {
	end := address.(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(end.Addr().Unmap(), end.Port())
}
