package protocol

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/foothold/position"
)

// TestRandomInterleavings is for the race detector. It holds the real engine to
// one reply for each request, in order and about the right position, and waits
// for replies wherever a client may, so that a lost stop or a deadlock shows.
func TestRandomInterleavings(t *testing.T) {
	const conversations, commands = 2000, 12
	for seed := range uint64(conversations) {
		c := newRandomClient(t, seed)
		for range commands {
			c.act()
		}
		c.hangUp()
	}
}

type randomClient struct {
	t      *testing.T
	random *rand.Rand
	input  io.WriteCloser
	output chan string
	log    strings.Builder

	position position.Position
	// owed is the requests that lack their closing reply, oldest first.
	owed     []owedReply
	readyoks int
}

type owedReply struct {
	position position.Position
	isQuery  bool
	// A search may not answer while it is infinite or pondering.
	infinite, pondering bool
}

func newRandomClient(t *testing.T, seed uint64) *randomClient {
	in, input := io.Pipe()
	output, out := io.Pipe()
	c := &randomClient{t: t, random: rand.New(rand.NewPCG(seed, 0)), input: input, output: make(chan string, 256), position: position.New(position.Cotanak)}
	go func() { out.CloseWithError(serveWithFlags([]string{"hash=1"}, in, out)) }()
	go func() {
		defer close(c.output)
		lines := bufio.NewScanner(output)
		for lines.Scan() {
			if !infoLine.MatchString(lines.Text()) {
				c.output <- lines.Text()
			}
		}
		if err := lines.Err(); err != nil {
			c.output <- err.Error()
		}
	}()
	return c
}

func (c *randomClient) pick(choices ...string) string { return choices[c.random.IntN(len(choices))] }

func (c *randomClient) send(line string) {
	fmt.Fprintf(&c.log, "> %s\n", line)
	fmt.Fprintln(c.input, line)
	if c.random.IntN(2) == 0 {
		runtime.Gosched()
	}
}

func (c *randomClient) act() {
	waits := c.random.IntN(2) == 0
	switch action := c.pick("go", "go", "go", "stop", "stop", "ponderhit", "isready", "setoption", "position", "query"); action {
	case "go":
		limits := c.pick("depth 2", "nodes 200", "movetime 0", "infinite", "ponder depth 1", "ponder p1time 1 p2time 1", "ponder infinite")
		c.owed = append(c.owed, owedReply{c.position, false, strings.Contains(limits, "infinite"), strings.Contains(limits, "ponder")})
		c.send("go " + limits)
	case "stop", "ponderhit":
		c.release(action == "stop")
		c.send(action)
	case "isready":
		c.readyoks++
		c.send(action)
	case "setoption":
		c.send("setoption " + c.pick("threads 1", "threads 2", "hash 1", "hash 2", "multipv 2", "strategy hard", "strategy best", "level 3"))
	case "position":
		moves := c.position.Moves()
		c.position = c.position.Play(moves[c.random.IntN(len(moves))])
		c.send("position fen " + c.position.FEN())
	case "query":
		c.owed = append(c.owed, owedReply{position: c.position, isQuery: true})
		c.send("query fen")
	}
	if waits {
		c.awaitDueReplies()
	}
}

func (c *randomClient) release(infiniteToo bool) {
	for i := range c.owed {
		c.owed[i].pondering = false
		c.owed[i].infinite = c.owed[i].infinite && !infiniteToo
	}
}

func (r owedReply) held() bool { return r.infinite || r.pondering }

// awaitDueReplies waits for everything that the engine must say without more input.
func (c *randomClient) awaitDueReplies() {
	for c.readyoks > 0 || len(c.owed) > 0 && !c.owed[0].held() {
		line, ok := c.receive()
		if !ok {
			c.fail("the engine ended with replies owed")
		}
		c.check(line)
	}
}

func (c *randomClient) receive() (string, bool) {
	select {
	case line, ok := <-c.output:
		fmt.Fprintln(&c.log, line)
		return line, ok
	case <-time.After(time.Minute):
		c.fail("the engine hangs")
		return "", false
	}
}

func (c *randomClient) check(line string) {
	if line == "readyok" && c.readyoks > 0 {
		c.readyoks--
		return
	}
	if len(c.owed) == 0 || c.owed[0].held() {
		c.fail("no reply is due")
	}
	owed := c.owed[0]
	c.owed = c.owed[1:]
	if owed.isQuery {
		if line != "response "+owed.position.FEN() {
			c.fail("want the FEN " + owed.position.FEN())
		}
	} else if _, err := owed.position.ParseMove(strings.TrimPrefix(line, "bestmove ")); err != nil {
		c.fail(err.Error())
	}
}

func (c *randomClient) hangUp() {
	c.release(true)
	if err := c.input.Close(); err != nil {
		c.fail(err.Error())
	}
	c.awaitDueReplies()
	if _, ok := c.receive(); ok {
		c.fail("no reply is due")
	}
}

func (c *randomClient) fail(reason string) { c.t.Fatalf("%s:\n%s", reason, c.log.String()) }
