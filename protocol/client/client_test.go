package client_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	// These would be the pipes of an engine's process.
	engine := client.New(strings.NewReader("id name Toy\nugiok\ninfo depth 1\nbestmove a5\n"), io.Discard)
	defer engine.Close()

	id, _ := engine.Handshake(ctx)
	move, _ := engine.BestMove(ctx, position.New(position.Cotanak), nil, client.Limits{Depth: 1})
	fmt.Println(id.Name, move)
	// Output: Toy a5
}

func saying(t *testing.T, output string) *client.Client {
	c := client.New(strings.NewReader(output), io.Discard)
	t.Cleanup(c.Close)
	return c
}

func TestHandshakeTakesUntidyOutput(t *testing.T) {
	id, err := saying(t, "\uFEFFid  name My Bot\r\nhello\r\n\r\nid author Me\noption name Move Time type spin\nugiokay\noption name SEED\n  ugiok").Handshake(t.Context())
	want := client.Identity{Name: "My Bot", Author: "Me", Options: []string{"Move Time", "SEED"}}
	if diff := cmp.Diff(want, id); err != nil || diff != "" {
		t.Fatalf("error %v, diff %s", err, diff)
	}
	if !id.Lists("Seed") || id.Lists("Hash") {
		t.Errorf("Lists is wrong about %v", id.Options)
	}
}

func TestBestMove(t *testing.T) {
	for output, want := range map[string]string{
		"info string bestmove b6\nbestmove a5 ponder f2\n": "a5",
		"bestmove\n": "",
		strings.Repeat("x", 1<<20) + "bestmove b6\nbestmove\ta5\n": "a5",
	} {
		got, err := saying(t, output).BestMove(t.Context(), position.New(position.Cotanak), nil, client.Limits{})
		if got != want || err != nil {
			t.Errorf("after %.40q: got %q, %v; want %q", output, got, err, want)
		}
	}
}

func TestEndOfOutputIsErrClosed(t *testing.T) {
	if err := saying(t, "goodbye\n").Ready(t.Context()); !errors.Is(err, client.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestCommands(t *testing.T) {
	small, _ := position.Start(position.Towers, 4)
	clock := client.Limits{Time: [2]time.Duration{time.Second, -5}, Increment: [2]time.Duration{10 * time.Millisecond}}
	for got, want := range map[string]string{
		client.PositionCommand(position.New(position.Cotanak), []position.Move{position.Cell(0, 4), position.Pass}): "position startpos moves a5 pass",
		client.PositionCommand(small, nil): "position fen r2g/4/4/g2r r",
		clock.Command():                    "go p1time 1000 p2time 1 p1inc 10 p2inc 0",
		client.Limits{Depth: 3, Nodes: 9, MoveTime: time.Microsecond}.Command(): "go movetime 1 depth 3 nodes 9",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func eachPipe(t *testing.T, test func(*testing.T, io.Reader, io.Writer)) {
	t.Run("system", func(t *testing.T) {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _, _ = reader.Close(), writer.Close() }()
		test(t, reader, writer)
	})
	t.Run("without deadlines", func(t *testing.T) {
		reader, writer := io.Pipe()
		defer func() { _ = writer.Close() }()
		test(t, reader, writer)
	})
}

func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func TestReadingGoesOnAfterATimeout(t *testing.T) {
	eachPipe(t, func(t *testing.T, reader io.Reader, writer io.Writer) {
		c := client.New(reader, io.Discard)
		defer c.Close()
		fmt.Fprint(writer, "best")
		if _, err := c.ReadLine(briefly(t)); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
		go fmt.Fprint(writer, "move a5\n")
		if line, err := c.ReadLine(t.Context()); line != "bestmove a5" || err != nil {
			t.Errorf("got %q, %v", line, err)
		}
	})
}

func TestAnEngineThatNeverReadsCannotBlockTheWriter(t *testing.T) {
	eachPipe(t, func(t *testing.T, _ io.Reader, writer io.Writer) {
		c := client.New(strings.NewReader(""), writer)
		defer c.Close()
		if err := c.Send(briefly(t), strings.Repeat("x", 4<<20)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func FuzzEngineOutput(f *testing.F) {
	f.Add("id name x\noption name y type z\nugiok\nbestmove a1\n")
	f.Add(strings.Repeat("line\n", 99) + strings.Repeat("x", 9000))
	f.Fuzz(func(t *testing.T, output string) {
		c := saying(t, output)
		_, _ = c.Handshake(t.Context())
		move, _ := c.BestMove(t.Context(), position.New(position.Towers), nil, client.Limits{})
		if !strings.Contains(output, move) {
			t.Errorf("the move %q was never sent", move)
		}
		if size := len(strings.Join(c.Transcript(), "")); size > 61*4200 {
			t.Errorf("the transcript holds %d bytes", size)
		}
	})
}
