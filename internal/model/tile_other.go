//go:build !amd64 && !arm64

package model

func hasVectorUnit() bool { return false }

func vectorTile(_, _, _ *float32, _, _, _ int) { panic("no vector unit") }
