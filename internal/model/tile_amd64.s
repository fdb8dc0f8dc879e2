#include "textflag.h"

// Each row of the tile is summed in two registers. Y12 and Y13 hold a row of the panel.
#define START(low, high) VMOVUPS (DX), low; VMOVUPS 32(DX), high
#define ADD(from, low, high) VBROADCASTSS from, Y14; VFMADD231PS Y12, Y14, low; VFMADD231PS Y13, Y14, high
#define STORE(low, high) VMOVUPS low, (DI); VMOVUPS high, 32(DI); LEAQ (DI)(R8*4), DI

// func vectorTile(out, left, panel *float32, outStride, leftStride, depth int)
TEXT ·vectorTile(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), DI
	MOVQ left+8(FP), SI
	MOVQ panel+16(FP), DX
	MOVQ outStride+24(FP), R8
	MOVQ leftStride+32(FP), R9
	MOVQ depth+40(FP), CX
	LEAQ (SI)(R9*8), BX
	LEAQ (BX)(R9*4), BX // the fourth row of left

	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	START(Y8, Y9)
	START(Y10, Y11)

next:
	ADDQ $64, DX
	START(Y12, Y13)
	ADD((SI), Y0, Y1)
	ADD((SI)(R9*4), Y2, Y3)
	ADD((SI)(R9*8), Y4, Y5)
	ADD((BX), Y6, Y7)
	ADD((BX)(R9*4), Y8, Y9)
	ADD((BX)(R9*8), Y10, Y11)
	ADDQ $4, SI
	ADDQ $4, BX
	DECQ CX
	JNZ  next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET
