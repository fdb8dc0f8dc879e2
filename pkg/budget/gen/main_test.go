package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheEmbeddedTableIsWhatThisWrites(t *testing.T) {
	embedded, err := os.ReadFile("../cl100k.bin")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	main()
	if written, _ := os.ReadFile("cl100k.bin"); !bytes.Equal(written, embedded) {
		t.Error("run `go generate ./pkg/budget`")
	}
}
