package doctor

import (
	"cmp"
	"errors"

	"heed/internal/git"
	"heed/internal/history"
	"heed/internal/merge"
	"heed/internal/problem"
	"heed/internal/remote"
)

// sync checks that the memory can go through git, and that it last did.
func (e *examination) sync() {
	m := e.Memory
	if !m.Checkout.Exists() {
		return
	}
	if _, err := git.Run(m.Root, "rev-parse", "--git-dir"); errors.Is(err, git.ErrForeign) {
		e.report(err)
		return
	}
	if err := history.CheckSparse(m); err != nil {
		e.report(err)
	}
	for _, failure := range remote.Failures(m.Checkout) {
		hint := cmp.Or(failure.Hint, "mend that") + "; `" + e.Program + " commit --push` tries again"
		e.report(problem.New(hint, "%w", failure))
	}
	if merge.Wanted(m) && !merge.Registered(m) {
		hint := "run `" + e.Program + " init`"
		e.report(problem.New(hint, "in this clone, `git merge` joins the memory by line and not by entry").AsMinor())
	}
}
