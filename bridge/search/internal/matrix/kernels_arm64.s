#include "go_asm.h"
#include "textflag.h"

#define CLEAR(a, b, c, d) \
	VEOR a.B16, a.B16, a.B16 \
	VEOR b.B16, b.B16, b.B16 \
	VEOR c.B16, c.B16, c.B16 \
	VEOR d.B16, d.B16, d.B16

// ADD_ROW multiplies the row of right in V24 to V27 by the next value in a row of left, and adds that to the row's sums.
#define ADD_ROW(left, a, b, c, d) \
	VLD1R.P 4(left), [V28.S4]    \
	VFMLA   V24.S4, V28.S4, a.S4 \
	VFMLA   V25.S4, V28.S4, b.S4 \
	VFMLA   V26.S4, V28.S4, c.S4 \
	VFMLA   V27.S4, V28.S4, d.S4

#define STORE_ROW(a, b, c, d) \
	VST1 [a.S4, b.S4, c.S4, d.S4], (R8) \
	ADD  R11<<2, R8

// func multiplyTile(t *tile)
// V0 to V23 hold the sums of half of the tile's columns, in four vectors for each of the six rows.
//
//	R0      the tile
//	R1-R6   the current column of left, in each row
//	R7      the current row of right
//	R8      the current row of the product
//	R9-R11  the strides of left, right and the product, in floats
//	R12     how many columns of left remain
//	R13     the offset of the current half, in bytes
TEXT ·multiplyTile(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	MOVD tile_leftStride(R0), R9
	MOVD tile_rightStride(R0), R10
	MOVD tile_productStride(R0), R11
	MOVD $0, R13

half:
	MOVD tile_left(R0), R1
	ADD  R9<<2, R1, R2
	ADD  R9<<2, R2, R3
	ADD  R9<<2, R3, R4
	ADD  R9<<2, R4, R5
	ADD  R9<<2, R5, R6
	MOVD tile_right(R0), R7
	ADD  R13, R7
	MOVD tile_product(R0), R8
	ADD  R13, R8
	MOVD tile_depth(R0), R12
	CLEAR(V0, V1, V2, V3)
	CLEAR(V4, V5, V6, V7)
	CLEAR(V8, V9, V10, V11)
	CLEAR(V12, V13, V14, V15)
	CLEAR(V16, V17, V18, V19)
	CLEAR(V20, V21, V22, V23)

step:
	VLD1 (R7), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD  R10<<2, R7
	ADD_ROW(R1, V0, V1, V2, V3)
	ADD_ROW(R2, V4, V5, V6, V7)
	ADD_ROW(R3, V8, V9, V10, V11)
	ADD_ROW(R4, V12, V13, V14, V15)
	ADD_ROW(R5, V16, V17, V18, V19)
	ADD_ROW(R6, V20, V21, V22, V23)
	SUBS $1, R12
	BNE  step

	STORE_ROW(V0, V1, V2, V3)
	STORE_ROW(V4, V5, V6, V7)
	STORE_ROW(V8, V9, V10, V11)
	STORE_ROW(V12, V13, V14, V15)
	STORE_ROW(V16, V17, V18, V19)
	STORE_ROW(V20, V21, V22, V23)
	ADD $64, R13
	CMP $128, R13
	BNE half
	RET

// Go's assembler has no names for these instructions. Their arguments are numbers of vector registers.
#define SXTL_BYTES(from, to) WORD $(0x0F08A400 | from<<5 | to)       // the low 8 bytes become 16-bit integers
#define SXTL_LOW(from, to) WORD $(0x0F10A400 | from<<5 | to)         // the low 4 of those become 32-bit integers
#define SXTL_HIGH(from, to) WORD $(0x4F10A400 | from<<5 | to)        // and so do the high 4
#define SCVTF(n) WORD $(0x4E21D800 | n<<5 | n)                       // 4 integers become floats
#define FMUL(factor, n) WORD $(0x6E20DC00 | factor<<16 | n<<5 | n)   // 4 floats are multiplied

// EXPAND converts the next eight values, and multiplies them by the scales in two registers.
#define EXPAND(scales0, scales1) \
	VLD1.P 8(R1), [V8.B8] \
	SXTL_BYTES(8, 8)      \
	SXTL_LOW(8, 9)        \
	SXTL_HIGH(8, 10)      \
	SCVTF(9)              \
	SCVTF(10)             \
	FMUL(scales0, 9)      \
	FMUL(scales1, 10)     \
	VST1.P [V9.S4, V10.S4], 32(R0)

// func expand(floats []float32, strip []int8, scales *[32]float32)
TEXT ·expand(SB), NOSPLIT, $0-56
	MOVD   floats_base+0(FP), R0
	MOVD   strip_base+24(FP), R1
	MOVD   strip_len+32(FP), R2
	MOVD   scales+48(FP), R3
	VLD1.P 64(R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1   (R3), [V4.S4, V5.S4, V6.S4, V7.S4]

row:
	EXPAND(0, 1)
	EXPAND(2, 3)
	EXPAND(4, 5)
	EXPAND(6, 7)
	SUBS $32, R2
	BNE  row
	RET
