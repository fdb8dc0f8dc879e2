// Package indextest makes small memories for the tests of what reads an index.
package indextest

import (
	"os"
	"path/filepath"
	"testing"

	"heed/internal/git"
	"heed/internal/index"
	"heed/pkg/memory"
)

// A Memory is a memory folder with a cache of its own.
type Memory struct {
	t    *testing.T
	root string
}

// New returns a memory with these files, by name.
func New(t *testing.T, files map[string]string) *Memory {
	m := &Memory{t, t.TempDir()}
	m.must(os.Mkdir(filepath.Join(m.root, "memory"), 0o700))
	for name, text := range files {
		m.Write(name, text)
	}
	return m
}

// Write replaces a file of the memory.
func (m *Memory) Write(name, text string) {
	m.must(os.WriteFile(filepath.Join(m.root, "memory", name), []byte(text), 0o600))
}

// Cache returns what the names of the cache's files begin with.
func (m *Memory) Cache() string { return filepath.Join(m.root, "index") }

// Files lists the memory's files as they are now.
func (m *Memory) Files() []*memory.File {
	opened := memory.At(m.root, git.Checkout{})
	m.t.Cleanup(opened.Close)
	files, problems := opened.Files("", nil, true)
	for _, err := range problems {
		m.must(err)
	}
	return files
}

// Index returns the index of the memory as it is now, through the cache.
func (m *Memory) Index() *index.Index {
	x := index.Open(m.Cache(), m.Files())
	m.t.Cleanup(x.Close)
	return x
}

func (m *Memory) must(err error) {
	if err != nil {
		m.t.Helper()
		m.t.Fatal(err)
	}
}
