package warm

import "syscall"

// ahead is about what a common event allocates. More helps only the larger ones, and costs the rest.
const ahead = 1280 << 10

// mapAhead has the kernel supply the heap's next pages on another processor, while
// the first one goes on. That changes no byte, and a refusal only costs the gain.
func mapAhead(from uintptr) {
	const populateWrite = 23 // MADV_POPULATE_WRITE, since Linux 5.14
	page := from &^ uintptr(syscall.Getpagesize()-1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, page, ahead, populateWrite)
}
