package warm

import (
	"bytes"
	"syscall"
	"testing"
	"unsafe"
)

func TestMappingAheadChangesNoByteAndSurvivesTheEndOfTheMapping(t *testing.T) {
	const size = ahead / 2
	pages, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Munmap(pages) }()
	want := append(bytes.Repeat([]byte("heed"), size/8), make([]byte, size/2)...)
	copy(pages, want[:size/2])
	mapAhead(uintptr(unsafe.Pointer(&pages[1])))
	if !bytes.Equal(pages, want) {
		t.Error("the pages changed")
	}
}
