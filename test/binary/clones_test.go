//go:build unix

package binary

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"
)

func TestFiveClonesThatPushAtOnceAllGetEveryLine(t *testing.T) {
	const size, rounds = 5, 3
	for _, layout := range []string{"three-file", "team"} {
		t.Run(layout, func(t *testing.T) {
			clones := cloneMemory(newProject(t), layout, size)
			var want []string
			for round := range rounds {
				var all sync.WaitGroup
				for i, clone := range clones {
					clone.Heed("correct", "Use pnpm, not npm")
					for _, command := range []string{"correct", "learn", "decide"} {
						text := fmt.Sprintf("Entry %s%dx%d stays", command, i, round)
						clone.Heed(command, text)
						want = append(want, text)
					}
				}
				for _, clone := range clones {
					all.Go(func() {
						if out, err := clone.Command(binary, "commit", "--push").CombinedOutput(); err != nil {
							t.Errorf("%v: %s", err, out)
						}
					})
				}
				all.Wait()
			}
			for _, clone := range clones {
				clone.Heed("commit", "--push")
				text := allText(t, clone.Path("memory"))
				hasOnce(t, clone.Dir, text, want...)
				hasOnce(t, clone.Dir, text, fmt.Sprintf("confirmed:%d ", 1+size*rounds))
				lacks(t, clone.Dir, text, "conflict:", "<<<<<<<")
			}
		})
	}
}

// cloneMemory gives the project a memory and a remote, and returns n clones, each with a home of its own.
func cloneMemory(p *project, layout string, n int) (clones []*project) {
	origin := filepath.Join(p.T.TempDir(), "origin")
	p.Heed("init", "--layout", layout)
	p.Heed("correct", "Use pnpm, not npm")
	p.Commit("Add the memory")
	p.Run("git", "clone", "-q", "--bare", ".", origin)
	for range n {
		clone := openProject(p.T)
		clone.Run("git", "remote", "add", "origin", origin)
		clone.Run("git", "pull", "-q", "--set-upstream", "origin", "main")
		clones = append(clones, clone)
	}
	return clones
}
