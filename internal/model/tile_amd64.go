package model

import "golang.org/x/sys/cpu"

func hasVectorUnit() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// vectorTile is [plainTile] with AVX2.
//
//go:noescape
func vectorTile(out, left, panel *float32, outStride, leftStride, depth int)
