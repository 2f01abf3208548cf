package reloop

import (
	"errors"
	"slices"
	"strings"
)

// resumeAt is the parameter that says where a function is to go on. It is 0 in a fresh call.
const resumeAt = 0

func rewriteFunction(body []byte, n names) ([]byte, error) {
	r := reader{rest: body}
	groups := r.number()
	declarations, variables := r.rest, 1
	for range groups {
		variables += r.number()
		r.byte()
	}
	declarations = declarations[:len(declarations)-len(r.rest)]
	code, err := decode(&r)
	if err != nil {
		return nil, err
	}
	code = foldOffsets(unrollCopies(code, variables))
	result := append(append(appendNumber(nil, groups+1), declarations...), 2, i32)

	// Two instructions fetch the stack pointer. A function with calls then opens a block, which they leave to unwind.
	const prologue = 2
	top := slices.IndexFunc(code, func(i instruction) bool { return i.op == loop })
	if top != prologue && top != prologue+1 || code[top+1].op != block {
		return encode(result, code...), nil
	}
	segments, err := split(code[top+1:], n)
	if err != nil {
		return nil, err
	}
	fresh, ok := structure(segments)
	result = encode(result, code[:prologue]...)
	if ok {
		result = encode(result, build(localGet, resumeAt), build(i32Eqz), build(ifThen, noResult))
		result = encode(append(result, fresh...), build(unreachable), build(end))
	}
	return encode(result, code[prologue:]...), nil
}

// segment is one case of a function's switch: some code, in pieces that each end with a jump.
type segment []piece

type piece struct {
	code []byte
	// target is the segment to jump to, or nowhere. The jump is inside so many of the segment's own blocks.
	target, depth int
}

const nowhere = -1

// split reads what follows the opening of a function's loop: a block for each segment, the switch, and the segments.
func split(code []instruction, n names) ([]segment, error) {
	count := slices.IndexFunc(code, func(i instruction) bool { return i.op != block })
	if !code[count].is(localGet, resumeAt) || code[count+1].op != brTable {
		return nil, errors.New("it does not begin as Go's functions do")
	}
	table, segments := code[count+1].operands, make([]segment, count)
	code = code[count+3:]
	for s := range segments {
		var straight []instruction
		depth, goesOn, callee := 0, true, ""
		jump := func(target int) {
			segments[s] = append(segments[s], piece{encode(nil, straight...), target, depth})
			straight = nil
		}
		for ; depth > 0 || code[0].op != end; code = code[1:] {
			i, toLoop := code[0], depth+count-1-s
			switch {
			case i.op == block, i.op == loop, i.op == ifThen:
				depth++
			case i.op == end:
				depth--
			case i.op == call, i.op == callIndirect:
				callee = ""
				if i.op == call {
					callee = n.of(i.operands[0])
				}
			case i.is(brIf, toLoop+1) && neverReturns(callee):
				i = build(ret)
			case i.is(brIf, toLoop+1):
				straight = append(straight, build(ifThen, noResult), build(i32Const, 1), build(ret))
				i = build(end)
			case i.is(br, toLoop):
				setting := straight[max(0, len(straight)-2):]
				if len(setting) < 2 || setting[0].op != i32Const || !setting[1].is(localSet, resumeAt) {
					return nil, errors.New("a jump has no constant target")
				}
				straight = straight[:len(straight)-2]
				jump(table[min(setting[0].operands[0], len(table)-1)])
				goesOn = goesOn && depth > 0
				continue
			case i.op == brTable, (i.op == br || i.op == brIf) && i.operands[0] >= depth:
				return nil, errors.New("a branch leaves its segment")
			}
			straight = append(straight, i)
			goesOn = goesOn && (depth > 0 || i.op != ret && i.op != unreachable)
		}
		code = code[1:]
		if goesOn && s+1 < count {
			jump(s + 1)
		} else {
			straight = append(straight, build(unreachable))
			jump(nowhere)
		}
	}
	return segments, nil
}

// neverReturns knows the calls after which Go writes no jump, and lets the code run into whatever comes next.
func neverReturns(function string) bool {
	name, ok := strings.CutPrefix(function, "runtime.")
	return ok && (strings.HasPrefix(name, "panic") || name == "gopanic" || name == "sigpanic")
}
