// Package warm spares a short process the cost of growing a piece at a time.
package warm

// Stack grows the stack once, while it is shallow. Growing it later would read
// the tables of every function on it, from pages that nothing else needs.
//
//go:noinline
func Stack() {
	var room [24 << 10]byte
	keep(room[:0])
}

//go:noinline
func keep([]byte) {}
