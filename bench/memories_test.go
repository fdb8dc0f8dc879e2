package main

import (
	"math/rand/v2"
	"testing"

	"heed/pkg/guard"
	"heed/pkg/memory"
)

// The figures' method promises these numbers.
func TestTheMemoriesAreAsDescribed(t *testing.T) {
	words := english()
	for name, generate := range map[string]func(*project){
		"three files": func(p *project) { p.threeFiles("memory", 400) },
		"team":        func(p *project) { p.teamFiles(400) },
	} {
		p := &project{dir: t.TempDir(), writer: newWriter(rand.New(rand.NewPCG(1, 0)), words)}
		generate(p)
		m := check(memory.Open(p.dir))
		t.Cleanup(m.Close)
		files, _ := m.Files("", nil, true)
		entries, guards, conditional := 0, 0, 0
		for _, f := range files {
			for _, e := range check(f.Read()).Entries {
				entries++
				for _, g := range e.Guards {
					must(guard.Check(g))
					guards, conditional = guards+1, conditional+min(len(g.Conditions), 1)
				}
			}
		}
		if entries != 400 || guards != 40 || conditional != 20 {
			t.Errorf("%s: %d entries and %d guards, %d with conditions", name, entries, guards, conditional)
		}
	}
}
