package web

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"example.com/foothold/internal/board/calls"
)

const mostHeaderBytes = 64 << 10

var safetyHeaders = map[string]string{
	"Content-Security-Policy":      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin",
	"Cache-Control":                "no-cache",
}

// guard keeps other sites out: by Origin those that call us, and by Host those whose name was pointed at us.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safetyHeaders {
			w.Header().Set(name, value)
		}
		forbid := func(format, name string) {
			s.send(w, http.StatusForbidden, calls.Refusal{Code: calls.BadRequest, Message: fmt.Sprintf(format, name)})
		}
		switch origin := r.Header.Get("Origin"); {
		case !s.answersTo(r):
			forbid("this server is not %.80q: to reach it by that name, start it with --allow-host", r.Host)
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
			forbid("a page from %.80q may not call this server", origin)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo takes any port, since a tunnel or a container may change it.
func (s *Server) answersTo(r *http.Request) bool {
	name := hostName(r.Host)
	if name == "localhost" || slices.ContainsFunc(s.config.Hosts, func(host string) bool { return hostName(host) == name }) {
		return true
	}
	address, err := netip.ParseAddr(name)
	dialled, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (address.IsLoopback() || ok && dialled.AddrPort().Addr().Unmap() == address)
}

func hostName(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }
