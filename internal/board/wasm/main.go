//go:build js && wasm

// Command wasm answers the page's calls inside a browser's worker. internal/dev/site builds it.
package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"example.com/foothold/internal/board/calls"
	"example.com/foothold/internal/board/stats"
)

// main takes one call at a time. WebAssembly cannot be interrupted, so the page cancels a search by ending the worker.
func main() {
	store := &stats.Text{}
	service := calls.New(calls.Config{Stats: store})
	messages := make(chan js.Value, 1)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		messages <- event[0].Get("data")
		return nil
	}))
	js.Global().Call("postMessage", "ready")
	for message := range messages {
		// A worker cannot reach the browser's storage, so the page sends the statistics, and keeps what is added to them.
		records := message.Get("records").String()
		store.PGN = records
		answer, refusal := service.Call(context.Background(), message.Get("name").String(), []byte(message.Get("request").String()))
		if refusal != nil {
			answer = refusal
		}
		body, err := json.Marshal(answer)
		if err != nil {
			panic(err)
		}
		js.Global().Call("postMessage", map[string]any{"ok": refusal == nil, "body": string(body), "added": store.PGN[len(records):]})
	}
}
