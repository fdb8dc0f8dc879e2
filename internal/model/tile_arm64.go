package model

func hasVectorUnit() bool { return true }

// vectorTile is [plainTile] with NEON, which every arm64 processor has.
//
//go:noescape
func vectorTile(out, left, panel *float32, outStride, leftStride, depth int)
