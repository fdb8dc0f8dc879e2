// Package warm spares a short process the cost of growing a piece at a time.
//
// Importing it is enough. It is the one part of heed that runs at import time,
// because the libraries' own start-up is where most of that growth happens.
// Go starts it before them as long as it imports nothing but package syscall.
package warm

import "unsafe"

func init() { //nolint:gochecknoinits // see the package's comment
	growStack(false)
	var onStack byte
	go mapAhead(uintptr(unsafe.Pointer(&onStack))) // the new stack is the last thing that the heap gave out
}

// growStack grows the stack once, while it is shallow. Growing it later would read
// the tables of every function on it, from pages that nothing else needs.
// A call makes room for all of a function's variables, whether or not it uses them.
//
//go:noinline
func growStack(use bool) {
	if use {
		var room [24 << 10]byte
		keep(room[:0])
	}
}

//go:noinline
func keep([]byte) {}
