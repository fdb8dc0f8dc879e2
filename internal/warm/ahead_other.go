//go:build !linux

package warm

// mapAhead does nothing where it has not been measured.
func mapAhead(uintptr) {}
