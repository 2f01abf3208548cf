//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

#include "textflag.h"

// Package simd lacks WebAssembly's dot product, which does the work of four other instructions.
//
// V8 can put off all arithmetic until after the last load, and then runs out of registers.
// So a loop's body is short, or has a store that needs the sum so far.
//
// The assembler takes a vector store's offset, and the number of a lane, from the second operand.

#define PRODUCT(at) V128Load at(R5); V128Load at(R2); I32x4DotI16x8S

#define QUARTER(a, b, c, d) \
	Get SP; PRODUCT(a); PRODUCT(b); I32x4Add; PRODUCT(c); PRODUCT(d); I32x4Add; I32x4Add; \
	Get V0; I32x4Add; Tee V0; V128Store $0, $0

// func Dots(rows *[128]int16, wanted uint64, vector *[128]int16, products *[64]int32)
TEXT ·Dots(SB), NOSPLIT, $16-32
	MOVD rows+0(FP), R0
	MOVD wanted+8(FP), R1
	MOVD vector+16(FP), R2
	MOVD products+24(FP), R3
	Loop
		Get R1; I64Ctz; Tee R4; I64Const $8; I64Shl; Get R0; I64Add; Set R5
		I32Const $0; I32x4Splat; Set V0
		QUARTER(0, 16, 32, 48)
		QUARTER(64, 80, 96, 112)
		QUARTER(128, 144, 160, 176)
		QUARTER(192, 208, 224, 240)
		Get V0; Get V0; I32Const $32; I64x2ShrU; I32x4Add; Set V0
		Get R4; I64Const $2; I64Shl; Get R3; I64Add; I32WrapI64
		Get V0; I32x4ExtractLane $0, $0; Get V0; I32x4ExtractLane $0, $2; I32Add; I32Store $0
		Get R1; Get R1; I64Const $1; I64Sub; I64And; Tee R1; I64Eqz; Not; BrIf $0
	End
	RET

#define TWO_PAIRS(sum, first, second) \
	V128Load first(R4); Get V4; I32x4DotI16x8S; V128Load second(R4); Get V5; I32x4DotI16x8S; I32x4Add; \
	Get sum; I32x4Add; Set sum

#define KEEP(sum, at) Get R0; I32WrapI64; Get sum; V128Store $0, $at

// SIXTEEN_UNITS adds to the sums at R0, by the weights at R1.
#define SIXTEEN_UNITS \
	V128Load 0(R0); Set V0; V128Load 16(R0); Set V1; V128Load 32(R0); Set V2; V128Load 48(R0); Set V3; \
	MOVD R1, R4; MOVD R2, R5; \
	Loop; \
		I32Load 0(R5); I32x4Splat; Set V4; I32Load 4(R5); I32x4Splat; Set V5; \
		TWO_PAIRS(V0, 0, 128); TWO_PAIRS(V1, 16, 144); TWO_PAIRS(V2, 32, 160); TWO_PAIRS(V3, 48, 176); \
		Get R4; I64Const $256; I64Add; Set R4; \
		Get R5; I64Const $8; I64Add; Tee R5; Get R3; I64LtU; BrIf $0; \
	End; \
	KEEP(V0, 0); KEEP(V1, 16); KEEP(V2, 32); KEEP(V3, 48)

// func AddLayer(sums *[32]int32, weights *[32][2]int16, inputs []int16)
TEXT ·AddLayer(SB), NOSPLIT, $0-40
	MOVD sums+0(FP), R0
	MOVD weights+8(FP), R1
	MOVD inputs_base+16(FP), R2
	I64Load inputs_len+24(FP); I64Const $1; I64Shl; Get R2; I64Add; Set R3
	SIXTEEN_UNITS
	Get R0; I64Const $64; I64Add; Set R0
	Get R1; I64Const $64; I64Add; Set R1
	SIXTEEN_UNITS
	RET
