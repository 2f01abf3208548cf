// Package deflate64 decompresses the zip format's method 9, which Windows and 7-Zip write and Go's libraries lack.
//
// It is DEFLATE (RFC 1951) with three changes: a match may reach 64 KiB back, distance codes 30 and 31 are used,
// and length code 285 has 16 extra bits.
package deflate64

import (
	"bufio"
	"errors"
	"io"
	"slices"
)

const (
	window     = 64 << 10
	longest    = 15 // bits in a code
	endOfBlock = 256
)

var errCorrupt = errors.New("its Deflate64 data is corrupt")

// code is a canonical Huffman code: how many symbols have each length, and the symbols in the order of their codes.
type code struct {
	counts  [longest + 1]int
	symbols []int
}

func newCode(lengths []int) *code {
	c := &code{}
	for length := 1; length <= longest; length++ {
		for symbol, own := range lengths {
			if own == length {
				c.counts[length]++
				c.symbols = append(c.symbols, symbol)
			}
		}
	}
	return c
}

type reader struct {
	in         *bufio.Reader
	held, have int // bits that have been read ahead, and their number
	// out[:given] has been read, and is kept for matches to copy from.
	out   []byte
	given int
	// The codes are nil between blocks.
	literals, distances *code
	lastBlock           bool
	err                 error
}

// NewReader decompresses r as it is read.
func NewReader(r io.Reader) io.ReadCloser { return io.NopCloser(&reader{in: bufio.NewReader(r)}) }

func (r *reader) Read(buffer []byte) (int, error) {
	if r.given > 4*window && r.given == len(r.out) {
		r.out, r.given = slices.Delete(r.out, 0, r.given-window), window
	}
	for r.given == len(r.out) && r.err == nil {
		switch {
		case r.literals != nil:
			r.inflate()
		case r.lastBlock:
			r.err = io.EOF
		default:
			r.beginBlock()
		}
	}
	if r.err != nil {
		return 0, r.err
	}
	n := copy(buffer, r.out[r.given:])
	r.given += n
	return n, nil
}

// bits gives zeros after an error, so that callers need look for one only now and then.
func (r *reader) bits(count int) int {
	for ; r.have < count; r.have += 8 {
		next, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		r.fail(err)
		r.held |= int(next) << r.have
	}
	value := r.held & (1<<count - 1)
	r.held, r.have = r.held>>count, r.have-count
	return value
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// symbol keeps the code read so far as its distance from the first code of that length.
func (r *reader) symbol(c *code) int {
	offset, shorter := 0, 0
	for _, count := range c.counts[1:] {
		offset = offset<<1 | r.bits(1)
		if offset < count {
			return c.symbols[shorter+offset]
		}
		offset, shorter = offset-count, shorter+count
	}
	r.fail(errCorrupt)
	return 0
}

func (r *reader) beginBlock() {
	const stored, fixed, dynamic = 0, 1, 2
	r.lastBlock = r.bits(1) == 1
	switch r.bits(2) {
	case stored:
		r.bits(r.have)
		length := r.bits(16)
		if r.bits(16) != length^0xffff {
			r.fail(errCorrupt)
		}
		for range length {
			r.out = append(r.out, byte(r.bits(8)))
		}
	case fixed:
		r.literals = newCode(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)))
		r.distances = newCode(run(5, 32))
	case dynamic:
		r.readCodes()
	default:
		r.fail(errCorrupt)
	}
}

func run(length, count int) []int { return slices.Repeat([]int{length}, count) }

func (r *reader) readCodes() {
	literals, distances, given := 257+r.bits(5), 1+r.bits(5), 4+r.bits(4)
	order := [...]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var ofLengths [len(order)]int
	for _, symbol := range order[:given] {
		ofLengths[symbol] = r.bits(3)
	}
	lengthCode := newCode(ofLengths[:])
	var lengths []int
	for len(lengths) < literals+distances {
		symbol := r.symbol(lengthCode)
		switch {
		case symbol == 16 && len(lengths) > 0:
			lengths = append(lengths, run(lengths[len(lengths)-1], 3+r.bits(2))...)
		case symbol == 17:
			lengths = append(lengths, run(0, 3+r.bits(3))...)
		case symbol == 18:
			lengths = append(lengths, run(0, 11+r.bits(7))...)
		default:
			lengths = append(lengths, symbol)
		}
	}
	r.literals, r.distances = newCode(lengths[:literals]), newCode(lengths[literals:literals+distances])
}

// inflate goes on with a block, for about a window's worth of bytes.
func (r *reader) inflate() {
	for len(r.out)-r.given < window && r.err == nil {
		symbol := r.symbol(r.literals)
		switch {
		case symbol < endOfBlock:
			r.out = append(r.out, byte(symbol))
		case symbol == endOfBlock:
			r.literals = nil
			return
		case symbol == 285:
			r.copyMatch(3 + r.bits(16))
		default:
			r.copyMatch(3 + r.expand(symbol-257, 4))
		}
	}
}

func (r *reader) copyMatch(length int) {
	distance := 1 + r.expand(r.symbol(r.distances), 2)
	if distance > len(r.out) {
		r.fail(errCorrupt)
		return
	}
	for range length {
		r.out = append(r.out, r.out[len(r.out)-distance])
	}
}

// expand reads a length's or a distance's extra bits. After the first two groups of codes, each has one bit more.
func (r *reader) expand(symbol, group int) int {
	if symbol < 2*group {
		return symbol
	}
	extra := symbol/group - 1
	return (group+symbol%group)<<extra + r.bits(extra)
}
