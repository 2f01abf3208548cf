package web

import (
	"cmp"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"time"

	"example.com/foothold/internal/board/calls"
)

const (
	// smallBody is more than any call needs but a long paste.
	smallBody = 8 << 10
	// mostLargeBodies is how many longer requests are held at once, which bounds the memory that stalled uploads take.
	mostLargeBodies = 8
)

var statuses = map[calls.Code]int{
	calls.TooLarge: http.StatusRequestEntityTooLarge,
	calls.Busy:     http.StatusServiceUnavailable, calls.Offline: http.StatusServiceUnavailable,
	calls.NotSaved: http.StatusInternalServerError, calls.NotRead: http.StatusInternalServerError,
	calls.BotFailed: http.StatusBadGateway,
}

// call serves one of the calls. Its context ends when the page goes away.
func (s *Server) call(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// No other site can send this type without asking first, even from a browser that leaves out Origin.
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
			s.send(w, http.StatusUnsupportedMediaType, calls.Refusal{Code: calls.BadRequest, Message: "send the request as application/json"})
			return
		}
		// Only once a body is read to its end does net/http watch for the connection closing.
		body, err := io.ReadAll(io.LimitReader(r.Body, smallBody))
		if err == nil && len(body) == smallBody {
			select {
			case s.largeBodies <- struct{}{}:
				defer func() { <-s.largeBodies }()
			default:
				s.refuse(w, &calls.Refusal{Code: calls.Busy, Message: "too many long requests are arriving: try again shortly"})
				return
			}
			var rest []byte
			rest, err = io.ReadAll(io.LimitReader(r.Body, calls.MostBytes+1-smallBody))
			body = append(body, rest...)
		}
		if err != nil {
			s.refuse(w, &calls.Refusal{Code: calls.BadRequest, Message: "cannot read the request: " + err.Error()})
			return
		}
		setWriteDeadline(w, time.Time{}) // A search may take longer than a client is given.
		if answer, refusal := s.service.Call(r.Context(), name, body); refusal != nil {
			s.refuse(w, refusal)
		} else {
			s.send(w, http.StatusOK, answer)
		}
	}
}

func (s *Server) refuse(w http.ResponseWriter, refusal *calls.Refusal) {
	s.send(w, cmp.Or(statuses[refusal.Code], http.StatusBadRequest), refusal)
}

func (s *Server) send(w http.ResponseWriter, status int, body any) {
	setWriteDeadline(w, time.Now().Add(s.slowClient))
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the page has gone
}

func setWriteDeadline(w http.ResponseWriter, deadline time.Time) {
	_ = http.NewResponseController(w).SetWriteDeadline(deadline) // fails only if the page has gone
}
