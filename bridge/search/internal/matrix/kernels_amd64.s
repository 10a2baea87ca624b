#include "go_asm.h"
#include "textflag.h"

// Both tile kernels keep two vectors of sums for each of the six rows, in the vector registers 0 to 11.
//
//	AX       the tile
//	SI, R11  the current column of left, in rows 0 and 3
//	BX       the current row of right
//	DI       the current row of the product
//	R8-R10   the strides of left, right and the product, in bytes
//	CX       how many columns of left remain

// START points at the operands, offset bytes into the rows of right and of the product, and clears the sums.
// Clearing an X register also clears the Y and Z registers that it is part of.
#define START(offset) \
	MOVQ   tile_left(AX), SI           \
	MOVQ   tile_right(AX), BX          \
	MOVQ   tile_product(AX), DI        \
	MOVQ   tile_leftStride(AX), R8     \
	MOVQ   tile_rightStride(AX), R9    \
	MOVQ   tile_productStride(AX), R10 \
	MOVQ   tile_depth(AX), CX          \
	SHLQ   $2, R8                      \
	SHLQ   $2, R9                      \
	SHLQ   $2, R10                     \
	ADDQ   offset, BX                  \
	ADDQ   offset, DI                  \
	LEAQ   (SI)(R8*2), R11             \
	ADDQ   R8, R11                     \
	VXORPS X0, X0, X0                  \
	VXORPS X1, X1, X1                  \
	VXORPS X2, X2, X2                  \
	VXORPS X3, X3, X3                  \
	VXORPS X4, X4, X4                  \
	VXORPS X5, X5, X5                  \
	VXORPS X6, X6, X6                  \
	VXORPS X7, X7, X7                  \
	VXORPS X8, X8, X8                  \
	VXORPS X9, X9, X9                  \
	VXORPS X10, X10, X10               \
	VXORPS X11, X11, X11

// ADD_ROW multiplies two vectors of right by one value of left, and adds them to a row's sums.
#define ADD_ROW(value, spare, right0, right1, sum0, sum1) \
	VBROADCASTSS value, spare        \
	VFMADD231PS  right0, spare, sum0 \
	VFMADD231PS  right1, spare, sum1

// ADVANCE moves to the next column of left and row of right. It sets the zero flag after the last.
#define ADVANCE \
	ADDQ $4, SI  \
	ADDQ $4, R11 \
	ADDQ R9, BX  \
	DECQ CX

#define STORE_ROW(vectorBytes, sum0, sum1) \
	VMOVUPS sum0, (DI)            \
	VMOVUPS sum1, vectorBytes(DI) \
	ADDQ    R10, DI

// func multiplyTileAVX512(t *tile)
TEXT ·multiplyTileAVX512(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	START($0)

step:
	VMOVUPS (BX), Z12
	VMOVUPS 64(BX), Z13
	ADD_ROW((SI), Z14, Z12, Z13, Z0, Z1)
	ADD_ROW((SI)(R8*1), Z14, Z12, Z13, Z2, Z3)
	ADD_ROW((SI)(R8*2), Z14, Z12, Z13, Z4, Z5)
	ADD_ROW((R11), Z14, Z12, Z13, Z6, Z7)
	ADD_ROW((R11)(R8*1), Z14, Z12, Z13, Z8, Z9)
	ADD_ROW((R11)(R8*2), Z14, Z12, Z13, Z10, Z11)
	ADVANCE
	JNZ step

	STORE_ROW(64, Z0, Z1)
	STORE_ROW(64, Z2, Z3)
	STORE_ROW(64, Z4, Z5)
	STORE_ROW(64, Z6, Z7)
	STORE_ROW(64, Z8, Z9)
	STORE_ROW(64, Z10, Z11)
	VZEROUPPER
	RET

// func multiplyTileAVX2(t *tile)
// The registers hold half of a tile's columns. DX is the offset of the current half, in bytes.
TEXT ·multiplyTileAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	XORQ DX, DX

half:
	START(DX)

step:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ADD_ROW((SI), Y14, Y12, Y13, Y0, Y1)
	ADD_ROW((SI)(R8*1), Y14, Y12, Y13, Y2, Y3)
	ADD_ROW((SI)(R8*2), Y14, Y12, Y13, Y4, Y5)
	ADD_ROW((R11), Y14, Y12, Y13, Y6, Y7)
	ADD_ROW((R11)(R8*1), Y14, Y12, Y13, Y8, Y9)
	ADD_ROW((R11)(R8*2), Y14, Y12, Y13, Y10, Y11)
	ADVANCE
	JNZ step

	STORE_ROW(32, Y0, Y1)
	STORE_ROW(32, Y2, Y3)
	STORE_ROW(32, Y4, Y5)
	STORE_ROW(32, Y6, Y7)
	STORE_ROW(32, Y8, Y9)
	STORE_ROW(32, Y10, Y11)
	ADDQ $64, DX
	CMPQ DX, $128
	JNE  half
	VZEROUPPER
	RET

// EXPAND converts and scales eight values, from the given column on.
#define EXPAND(column, scales) \
	VPMOVSXBD column(SI), Y4 \
	VCVTDQ2PS Y4, Y4         \
	VMULPS    scales, Y4, Y4 \
	VMOVUPS   Y4, (4*column)(DI)

// func expandAVX2(floats []float32, strip []int8, scales *[32]float32)
TEXT ·expandAVX2(SB), NOSPLIT, $0-56
	MOVQ    floats_base+0(FP), DI
	MOVQ    strip_base+24(FP), SI
	MOVQ    strip_len+32(FP), CX
	MOVQ    scales+48(FP), AX
	VMOVUPS (AX), Y0
	VMOVUPS 32(AX), Y1
	VMOVUPS 64(AX), Y2
	VMOVUPS 96(AX), Y3

row:
	EXPAND(0, Y0)
	EXPAND(8, Y1)
	EXPAND(16, Y2)
	EXPAND(24, Y3)
	ADDQ $32, SI
	ADDQ $128, DI
	SUBQ $32, CX
	JNZ  row
	VZEROUPPER
	RET
