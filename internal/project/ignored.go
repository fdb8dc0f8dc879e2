package project

import (
	"heed/internal/git"
	"heed/internal/problem"
)

// IgnoredRegistration returns a warning if git ignores the project's file that
// registers the hook, given by its path from the checkout's root.
func (p *Project) IgnoredRegistration(rel string) error {
	if !p.Checkout.Exists() {
		return nil
	}
	if _, err := git.Run(p.Checkout.Root, "check-ignore", "--quiet", "--", rel); err != nil {
		return nil //nolint:nilerr // it fails for a file that is tracked or not ignored
	}
	hint := "commit it with `git add --force " + rel + "`, or have each teammate run `" + p.Program + " init`"
	return problem.At(rel, 0, hint, "is ignored by git, so teammates will not get the hook").AsMinor()
}
