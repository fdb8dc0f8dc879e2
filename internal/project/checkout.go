package project

import (
	"heed/internal/git"
	"heed/pkg/memory"
)

// findCheckout returns the checkout of the launch directory. A repository of the
// whole home folder, as for dotfiles, does not count for a project inside it:
// a folder with a memory of its own or, for `heed init`, one that it does not track.
func (p *Project) findCheckout() git.Checkout {
	checkout := git.Find(p.Launch)
	checkout.RecordMain()
	if checkout.Root == p.Launch || !checkout.Covers(p.Home) {
		return checkout
	}
	if own, err := memory.Find(p.Launch, git.Checkout{}, realPath(p.Home)); err == nil {
		own.Close()
		return git.Checkout{}
	}
	if p.creating && !checkout.Tracks(p.Launch) {
		return git.Checkout{}
	}
	return checkout
}
