package remote

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/secret"
)

// A Step is one direction of a sync.
type Step string

// The steps. A push that works has taken in the upstream too.
const (
	Pushing  Step = "pushing"
	TakingIn Step = "taking in"
)

// A Failure is a step that failed the last time that it was tried.
type Failure struct {
	Step   Step      `json:"step"`
	Branch string    `json:"branch"`
	Since  time.Time `json:"since"`
	Cause  string    `json:"cause"`
	Hint   string    `json:"hint"`
	// OnlyUnpushed says that the memory was committed, and waits for a push by anyone.
	OnlyUnpushed bool `json:"only_unpushed,omitempty"`
}

func (f Failure) Error() string {
	where := ""
	if f.Branch != "" {
		where = " on " + f.Branch
	}
	since := f.Since.Format("2006-01-02 15:04")
	return string(f.Step) + " the memory" + where + " has failed since " + since + ": " + f.Cause
}

// A pushError is one of a push, and not of the commit before it.
type pushError struct{ error }

func (e pushError) Unwrap() error { return e.error }

func failuresDir(c git.Checkout) string { return filepath.Join(c.CommonDir, "heed", "sync") }

func failureFile(c git.Checkout, step Step, branch string) string {
	if step == TakingIn {
		branch = "" // fetching is the whole clone's
	}
	return filepath.Join(failuresDir(c), disk.Key(string(step), branch)+".json")
}

func readFailure(path string) (f Failure, found bool) {
	text, err := disk.Read(path, 1<<20)
	found = err == nil && json.Unmarshal([]byte(text), &f) == nil
	return f, found
}

// Record notes how a step went on the checkout's branch. outcome is nil if it worked.
func Record(c git.Checkout, step Step, now time.Time, outcome error) {
	branch := c.Branch()
	if outcome == nil {
		_ = os.Remove(failureFile(c, step, branch))
		_ = os.Remove(failureFile(c, step, ""))
		_ = os.Remove(failureFile(c, TakingIn, ""))
		return
	}
	path := failureFile(c, step, branch)
	f := Failure{Step: step, Branch: branch, Since: now, Hint: secret.Mask(problem.Hint(outcome))}
	f.Cause = plain.Clip(plain.Line(secret.Mask(outcome.Error())), 400)
	_, refused := errors.AsType[pushError](outcome)
	f.OnlyUnpushed = refused && unpushed(c, branch)
	if earlier, found := readFailure(path); found {
		f.Since = earlier.Since
	}
	data, _ := json.Marshal(f)
	_ = disk.Replace(path, string(data), false) // the caller reports the outcome itself
}

// Failures returns the steps that are failing in a clone. A failed push also ends
// when git has pushed the commit that it left behind.
func Failures(c git.Checkout) (failures []Failure) {
	if !c.Exists() {
		return nil
	}
	items, _ := os.ReadDir(failuresDir(c))
	for _, item := range items {
		f, found := readFailure(filepath.Join(failuresDir(c), item.Name()))
		if found && f.lasts(c) {
			failures = append(failures, f)
		}
	}
	return failures
}

func (f Failure) lasts(c git.Checkout) bool {
	if f.Step == TakingIn || f.Branch == "" {
		return true
	}
	return f.Branch == c.Branch() && !f.OnlyUnpushed || unpushed(c, f.Branch)
}

func unpushed(c git.Checkout, branch string) bool {
	commit, _ := git.Run(c.Root, "rev-list", "-1", "refs/heads/"+branch, "--not", "--remotes", "--")
	return commit != ""
}
