package warm

import (
	"runtime/debug"
	"testing"
	"unsafe"
)

//go:noinline
func useStack() {
	var room [16 << 10]byte
	keep(room[:0])
}

// A stack that grows is copied, and so its variables change their addresses.
func TestStackNeedNotGrowAgain(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection may shrink it
	var local int
	growStack(false)
	before := uintptr(unsafe.Pointer(&local))
	useStack()
	if after := uintptr(unsafe.Pointer(&local)); after != before {
		t.Error("the stack grew again")
	}
}
