package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"

	"example.com/foothold/position"
)

// failure is an error with its status, and a code by which the page can word it in its reader's language.
// Any other error is a bad request.
type failure struct {
	status int
	code   string
	error
}

var faultCodes = map[position.Fault]string{
	position.Occupied: "illegalTaken", position.NotTouching: "illegalApart", position.OutInfluenced: "illegalInfluence",
}

// call makes a handler of a function from one JSON value to another. Its context ends when the page goes away.
func call[Request, Answer any](answer func(context.Context, Request) (Answer, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := decode(r, &request); err != nil {
			refuse(w, err)
			return
		}
		result, err := answer(r.Context(), request)
		if err != nil {
			refuse(w, err)
			return
		}
		send(w, http.StatusOK, result)
	})
}

func decode(r *http.Request, request any) error {
	// No other site can send this type without asking first, even from a browser that leaves out Origin.
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return failure{http.StatusUnsupportedMediaType, "", errors.New("send the request as application/json")}
	}
	// Only once a body is read to its end does net/http watch for the connection closing.
	body, err := io.ReadAll(r.Body)
	if errors.As(err, new(*http.MaxBytesError)) {
		return failure{http.StatusRequestEntityTooLarge, "tooLarge", fmt.Errorf("the request is over %d MiB", mostBodyBytes>>20)}
	}
	if err == nil {
		err = json.Unmarshal(body, request)
	}
	if err != nil {
		return fmt.Errorf("cannot read the request: %w", err)
	}
	return nil
}

func refuse(w http.ResponseWriter, err error) {
	f, ok := errors.AsType[failure](err)
	if !ok {
		f.status = http.StatusBadRequest
	}
	// A bad move inside a record is wrapped, and keeps its own words, which say where it is.
	if illegal, ok := err.(*position.IllegalMoveError); ok { //nolint:errorlint // as above
		f.code = faultCodes[illegal.Fault]
	}
	if errors.Is(err, context.Canceled) {
		f.status, f.code = http.StatusServiceUnavailable, "offline"
	}
	send(w, f.status, map[string]string{"error": err.Error(), "code": f.code})
}

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the page has gone
}
