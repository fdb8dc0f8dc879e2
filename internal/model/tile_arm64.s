#include "textflag.h"

// Each row of the tile is summed in four registers. V24 to V27 hold a row of the panel.
#define START(a, b, c, d) VLD1 (R2), [a, b, c, d]
#define STORE(a, b, c, d) VST1 [a, b, c, d], (R0); ADD R3<<2, R0
#define ACCUMULATE(from, a, b, c, d) \
	VLD1R.P 4(from), [V28.S4];  \
	VFMLA   V24.S4, V28.S4, a; \
	VFMLA   V25.S4, V28.S4, b; \
	VFMLA   V26.S4, V28.S4, c; \
	VFMLA   V27.S4, V28.S4, d

// func vectorTile(out, left, panel *float32, outStride, leftStride, depth int)
TEXT ·vectorTile(SB), NOSPLIT, $0-48
	MOVD out+0(FP), R0
	MOVD left+8(FP), R6 // R6 to R11 are the rows of left
	MOVD panel+16(FP), R2
	MOVD outStride+24(FP), R3
	MOVD leftStride+32(FP), R4
	MOVD depth+40(FP), R5
	ADD  R4<<2, R6, R7
	ADD  R4<<2, R7, R8
	ADD  R4<<2, R8, R9
	ADD  R4<<2, R9, R10
	ADD  R4<<2, R10, R11

	START(V0.S4, V1.S4, V2.S4, V3.S4)
	START(V4.S4, V5.S4, V6.S4, V7.S4)
	START(V8.S4, V9.S4, V10.S4, V11.S4)
	START(V12.S4, V13.S4, V14.S4, V15.S4)
	START(V16.S4, V17.S4, V18.S4, V19.S4)
	START(V20.S4, V21.S4, V22.S4, V23.S4)

next:
	ADD $64, R2
	START(V24.S4, V25.S4, V26.S4, V27.S4)
	ACCUMULATE(R6, V0.S4, V1.S4, V2.S4, V3.S4)
	ACCUMULATE(R7, V4.S4, V5.S4, V6.S4, V7.S4)
	ACCUMULATE(R8, V8.S4, V9.S4, V10.S4, V11.S4)
	ACCUMULATE(R9, V12.S4, V13.S4, V14.S4, V15.S4)
	ACCUMULATE(R10, V16.S4, V17.S4, V18.S4, V19.S4)
	ACCUMULATE(R11, V20.S4, V21.S4, V22.S4, V23.S4)
	SUBS $1, R5
	BNE  next

	STORE(V0.S4, V1.S4, V2.S4, V3.S4)
	STORE(V4.S4, V5.S4, V6.S4, V7.S4)
	STORE(V8.S4, V9.S4, V10.S4, V11.S4)
	STORE(V12.S4, V13.S4, V14.S4, V15.S4)
	STORE(V16.S4, V17.S4, V18.S4, V19.S4)
	STORE(V20.S4, V21.S4, V22.S4, V23.S4)
	RET
