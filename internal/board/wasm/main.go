//go:build js && wasm

// Command wasm answers the page's calls inside a browser's worker. internal/dev/site builds it.
package main

import (
	"context"
	"encoding/json"
	"sync"
	"syscall/js"

	"example.com/foothold/internal/board/calls"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/search/book"
)

// main takes one call at a time. WebAssembly cannot be interrupted, so the page cancels a search by ending the worker.
func main() {
	book.FetchTowers = sync.OnceValue(towersBook)
	store := &stats.Text{}
	service := calls.New(calls.Config{Stats: store, Puzzles: store})
	messages := make(chan js.Value, 1)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		messages <- event[0].Get("data")
		return nil
	}))
	js.Global().Call("postMessage", "ready")
	for message := range messages {
		// A worker cannot reach the browser's storage, so the page sends the call's records, and keeps what is added.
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

// towersBook is the book that the worker was started with. Without one, the call must not go on to another answer
// than the program's. So it stops here, and the page fetches the book and puts the call to a new worker.
func towersBook() string {
	given := js.Global().Get("towersBook")
	if given.IsUndefined() {
		js.Global().Call("postMessage", map[string]any{"lacksBook": true})
		select {}
	}
	file := make([]byte, given.Length())
	js.CopyBytesToGo(file, given)
	return string(file)
}
