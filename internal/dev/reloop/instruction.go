package reloop

import (
	"fmt"
	"slices"
)

// opcode is an instruction's first byte. After a prefix, it is that byte above the number that follows.
type opcode int

const (
	unreachable  opcode = 0x00
	nop          opcode = 0x01
	block        opcode = 0x02
	loop         opcode = 0x03
	ifThen       opcode = 0x04
	end          opcode = 0x0b
	br           opcode = 0x0c
	brIf         opcode = 0x0d
	brTable      opcode = 0x0e
	ret          opcode = 0x0f
	call         opcode = 0x10
	callIndirect opcode = 0x11
	drop         opcode = 0x1a
	choose       opcode = 0x1b
	localGet     opcode = 0x20
	localSet     opcode = 0x21
	globalSet    opcode = 0x24
	i32Load      opcode = 0x28
	i64Load      opcode = 0x29
	i64Store     opcode = 0x37
	i64Store32   opcode = 0x3e
	memorySize   opcode = 0x3f
	i32Const     opcode = 0x41
	i64Const     opcode = 0x42
	f32Const     opcode = 0x43
	f64Const     opcode = 0x44
	i32Eqz       opcode = 0x45
	i64Add       opcode = 0x7c
	i32WrapI64   opcode = 0xa7
	i64Extend32S opcode = 0xc4

	miscellaneous opcode = 0xfc
	firstTruncate        = miscellaneous << 16
	lastTruncate         = miscellaneous<<16 | 7
	memoryCopy           = miscellaneous<<16 | 10
	memoryFill           = miscellaneous<<16 | 11

	vector        opcode = 0xfd
	v128Load             = vector << 16
	v128Store            = vector<<16 | 11
	v128Const            = vector<<16 | 12
	i8x16Shuffle         = vector<<16 | 13
	firstLaneOp          = vector<<16 | 21
	lastLaneOp           = vector<<16 | 34
	firstLaneLoad        = vector<<16 | 84
	lastLaneLoad         = vector<<16 | 93
	lastVectorOp         = vector<<16 | 255

	// noResult is the type of a block, and i32 that of a local variable.
	noResult, i32 = 0x40, 0x7f
)

type instruction struct {
	op       opcode
	operands []int
	bytes    []byte
}

func build(op opcode, operands ...int) instruction {
	bytes := []byte{byte(op)}
	if op > 0xff {
		bytes = appendNumber([]byte{byte(op >> 16)}, int(op&0xffff))
	}
	for _, operand := range operands {
		bytes = appendNumber(bytes, operand)
	}
	return instruction{op, operands, bytes}
}

func (i instruction) is(op opcode, operand int) bool { return i.op == op && i.operands[0] == operand }

func encode(to []byte, code ...instruction) []byte {
	for _, i := range code {
		to = append(to, i.bytes...)
	}
	return to
}

// standsAlone reports whether an instruction is known to have no operands in the code.
func (op opcode) standsAlone() bool {
	isVectorArithmetic := i8x16Shuffle < op && op < firstLaneOp || lastLaneOp < op && op < firstLaneLoad ||
		lastLaneLoad < op && op <= lastVectorOp
	isArithmetic := i32Eqz <= op && op <= i64Extend32S || firstTruncate <= op && op <= lastTruncate
	return isVectorArithmetic || isArithmetic || slices.Contains([]opcode{unreachable, nop, end, ret, drop, choose}, op)
}

// decode knows the instructions that Go writes. It refuses any other, whose operands it would mistake for code.
func decode(r *reader) (code []instruction, err error) {
	for len(r.rest) > 0 {
		start := r.rest
		op := opcode(r.byte())
		if op == miscellaneous || op == vector {
			op = op<<16 | opcode(r.number())
		}
		numbers := 0
		switch {
		case op == brTable:
			numbers = r.number() + 1
		case op == callIndirect, op == memoryCopy, i32Load <= op && op <= i64Store32, v128Load <= op && op <= v128Store:
			numbers = 2
		case block <= op && op <= ifThen, op == br, op == brIf, op == call, localGet <= op && op <= globalSet,
			memorySize <= op && op <= i64Const, op == memoryFill, firstLaneOp <= op && op <= lastLaneOp:
			numbers = 1
		case op == f32Const:
			r.take(4)
		case op == f64Const:
			r.take(8)
		case op == v128Const, op == i8x16Shuffle:
			r.take(16)
		case !op.standsAlone():
			return nil, fmt.Errorf("instruction %#x is unknown", op)
		}
		var operands []int
		for range numbers {
			operands = append(operands, r.number())
		}
		code = append(code, instruction{op, operands, start[:len(start)-len(r.rest)]})
	}
	return code, r.err
}
