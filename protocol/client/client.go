// Package client is the side of the Universal Game Interface that asks: it
// drives an engine through a reader and a writer, and trusts it with nothing.
//
// Every call ends when its context does, and memory stays bounded whatever the engine prints.
package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"example.com/foothold/internal/lines"
)

const (
	// maxLine is how much of a line is kept. The rest is read and dropped.
	maxLine         = 4096
	transcriptLines = 60
)

// ErrClosed means that the engine has closed its input or output, as it does by exiting.
var ErrClosed = errors.New("the engine closed its input or output")

// Client talks to one engine. It serves one caller at a time.
// When a context ends, the call returns the context's error.
type Client struct {
	source  deadlineReader
	sink    deadlineWriter
	bridges []io.Closer
	reader  *bufio.Reader
	// partial is the start of a line whose end has not come.
	partial []byte
	// outgoing is kept between sends for its room.
	outgoing []byte
	recent   [transcriptLines]exchange
	count    int
}

type exchange struct {
	sent bool
	text string
}

// New makes a client that reads the engine's output and writes to its input. It sends nothing yet.
func New(fromEngine io.Reader, toEngine io.Writer) *Client {
	c := &Client{}
	c.source, c.sink = c.withReadDeadline(fromEngine), c.withWriteDeadline(toEngine)
	c.reader = bufio.NewReaderSize(c.source, maxLine)
	return c
}

// Close frees the client. Closing the reader and the writer is left to their owner.
func (c *Client) Close() {
	for _, bridge := range c.bridges {
		_ = bridge.Close() // A pipe in memory cannot fail to close.
	}
}

// Send writes lines to the engine, all at once.
func (c *Client) Send(ctx context.Context, lines ...string) error {
	defer c.watch(ctx)()
	return c.send(ctx, lines...)
}

// ReadLine is the engine's next line, without the space around it and cut to 4096 bytes.
// After a timeout, the next call goes on where this one stopped.
func (c *Client) ReadLine(ctx context.Context) (string, error) {
	defer c.watch(ctx)()
	return c.readLine(ctx)
}

// Ask sends lines, of which there may be none, and skips the engine's output
// up to a line whose first word is reply. It returns the other words of that line.
func (c *Client) Ask(ctx context.Context, reply string, lines ...string) ([]string, error) {
	return c.ask(ctx, reply, nil, lines...)
}

// Transcript is the last few dozen lines: "> " before each sent, and "< " before each received.
func (c *Client) Transcript() []string {
	var lines []string
	for i := max(0, c.count-transcriptLines); i < c.count; i++ {
		if line := c.recent[i%transcriptLines]; line.sent {
			lines = append(lines, "> "+line.text)
		} else {
			lines = append(lines, "< "+line.text)
		}
	}
	if len(c.partial) > 0 {
		lines = append(lines, "< "+string(c.partial)+" [no newline yet]")
	}
	return lines
}

func (c *Client) ask(ctx context.Context, reply string, skipped func(string), lines ...string) ([]string, error) {
	defer c.watch(ctx)()
	// An engine that has exited may have said why, so its output is read even then.
	if err := c.send(ctx, lines...); err != nil && !errors.Is(err, ErrClosed) {
		return nil, err
	}
	for {
		line, err := c.readLine(ctx)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(line, reply) {
			if words := strings.Fields(line); len(words) > 0 && words[0] == reply {
				return words[1:], nil
			}
		}
		if skipped != nil {
			skipped(line)
		}
	}
}

func (c *Client) send(ctx context.Context, lines ...string) error {
	if err := ctx.Err(); err != nil || len(lines) == 0 {
		return err
	}
	c.outgoing = c.outgoing[:0]
	for _, line := range lines {
		c.remember(true, line)
		c.outgoing = append(append(c.outgoing, line...), '\n')
	}
	_, err := c.sink.Write(c.outgoing)
	return translate(ctx, err)
}

func (c *Client) readLine(ctx context.Context) (string, error) {
	for ctx.Err() == nil {
		piece, err := c.reader.ReadSlice('\n')
		c.partial = append(c.partial, piece[:min(len(piece), maxLine-len(c.partial))]...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && (!errors.Is(err, io.EOF) || len(c.partial) == 0) {
			return "", translate(ctx, err)
		}
		line := string(bytes.TrimSpace(lines.TrimMark(c.partial)))
		c.partial = c.partial[:0]
		c.remember(false, line)
		return line, nil
	}
	return "", ctx.Err()
}

func (c *Client) remember(sent bool, text string) {
	c.recent[c.count%transcriptLines] = exchange{sent, text}
	c.count++
}

// watch breaks off any read or write when ctx ends, until the returned function is called.
func (c *Client) watch(ctx context.Context) (done func()) {
	fired := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		c.setDeadline(time.Unix(1, 0))
		close(fired)
	})
	return func() {
		if !stop() {
			<-fired
			c.setDeadline(time.Time{})
		}
	}
}

// setDeadline can fail only on a closed pipe, where nothing blocks.
func (c *Client) setDeadline(deadline time.Time) {
	_ = c.source.SetReadDeadline(deadline)
	_ = c.sink.SetWriteDeadline(deadline)
}

func translate(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded) && ctx.Err() != nil:
		return ctx.Err()
	}
	return ErrClosed
}
