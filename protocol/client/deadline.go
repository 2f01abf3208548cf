package client

import (
	"io"
	"net"
	"time"
)

// Sockets and Unix pipes take deadlines, and are used directly. Anything else,
// such as a Windows pipe, is copied through a pipe in memory that does.

type deadlineReader interface {
	io.Reader
	SetReadDeadline(time.Time) error
}

type deadlineWriter interface {
	io.Writer
	SetWriteDeadline(time.Time) error
}

func (c *Client) withReadDeadline(reader io.Reader) deadlineReader {
	if direct, ok := reader.(deadlineReader); ok && direct.SetReadDeadline(time.Time{}) == nil {
		return direct
	}
	near, far := net.Pipe()
	c.bridges = append(c.bridges, near)
	go bridge(far, reader, far)
	return near
}

func (c *Client) withWriteDeadline(writer io.Writer) deadlineWriter {
	if direct, ok := writer.(deadlineWriter); ok && direct.SetWriteDeadline(time.Time{}) == nil {
		return direct
	}
	near, far := net.Pipe()
	c.bridges = append(c.bridges, near)
	go bridge(writer, far, far)
	return near
}

// bridge passes on the end of the copy, whatever its cause, by closing the pipe.
func bridge(to io.Writer, from io.Reader, pipe io.Closer) {
	_, _ = io.Copy(to, from)
	_ = pipe.Close()
}
