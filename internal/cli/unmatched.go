package cli

import (
	"sync"

	"heed/internal/git"
	"heed/internal/store"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// tellUnmatched points out the paths in guards that name no file of the project.
func (a *app) tellUnmatched(s *store.Store, guards []entry.Guard) {
	checkout := s.Project.Checkout
	if !checkout.Exists() {
		return
	}
	files := sync.OnceValue(func() []string {
		// Without a listing the guard is saved all the same.
		list := []string{"ls-files", "-z", "--others", "--exclude-standard"}
		seen, _ := git.Run(checkout.Root, append(list, "--cached")...)
		ignored, _ := git.Run(checkout.Root, append(list, "--ignored", "--directory")...)
		return append(git.Split(seen), git.Split(ignored)...)
	})
	for _, g := range guards {
		for _, rule := range guard.Unmatched(g, files) {
			a.line("No file of this project matches %s yet. Check the path.", rule)
		}
	}
}
