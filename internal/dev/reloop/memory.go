package reloop

// unrollCopies turns each short copy or clearing of memory into loads and stores, since a browser would call
// a library for it. Go never copies between places that partly overlap. It uses two new variables, from first on.
func unrollCopies(code []instruction, first int) (unrolled []instruction) {
	const longest, word, aligned = 256, 8, 3
	to, from := first, first+1
	for _, i := range code {
		last := len(unrolled) - 1
		isCopy := i.op == memoryCopy
		clears := i.op == memoryFill && unrolled[last-1].is(i32Const, 0)
		if !isCopy && !clears || unrolled[last].op != i32Const {
			unrolled = append(unrolled, i)
			continue
		}
		size := unrolled[last].operands[0]
		if size > longest || size%word != 0 {
			unrolled = append(unrolled, i)
			continue
		}
		unrolled = append(unrolled[:last], build(localSet, from), build(localSet, to))
		for offset := 0; offset < size; offset += word {
			value := []instruction{build(i64Const, 0)}
			if isCopy {
				value = []instruction{build(localGet, from), build(i64Load, aligned, offset)}
			}
			unrolled = append(append(append(unrolled, build(localGet, to)), value...), build(i64Store, aligned, offset))
		}
	}
	return unrolled
}

// foldOffsets moves a constant that is added to an address into the vector
// load that uses it, as Go does for other loads.
func foldOffsets(code []instruction) (folded []instruction) {
	for _, i := range code {
		before := folded[max(0, len(folded)-3):]
		isSum := len(before) == 3 && before[0].op == i64Const && before[1].op == i64Add && before[2].op == i32WrapI64
		if i.op != v128Load || !isSum || !before[0].isSmallConstant() {
			folded = append(folded, i)
			continue
		}
		load := build(v128Load, i.operands[0], i.operands[1]+before[0].operands[0])
		folded = append(folded[:len(folded)-3], build(i32WrapI64), load)
	}
	return folded
}

// isSmallConstant is from 0 to 8191.
func (i instruction) isSmallConstant() bool {
	return len(i.bytes) <= 3 && i.bytes[len(i.bytes)-1] < 0x40
}
