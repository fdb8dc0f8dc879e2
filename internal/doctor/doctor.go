// Package doctor checks what really goes wrong with a set-up and its memory.
package doctor

import (
	"errors"
	"slices"
	"time"

	"heed/internal/client"
	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/store"
	"heed/internal/view"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

type examination struct {
	*project.Project
	view   *view.View
	checks []install.Check
	failed int
}

func (e *examination) pass(text string) { e.checks = append(e.checks, install.Check{Passed: text}) }

func (e *examination) report(err error) {
	same := func(c install.Check) bool { return c.Err != nil && c.Err.Error() == err.Error() }
	if !slices.ContainsFunc(e.checks, same) {
		e.checks = append(e.checks, install.Check{Err: err})
	}
	if !problem.Minor(err) {
		e.failed++
	}
}

// Examine runs every check. args are the command's own.
func Examine(o project.Options, args []string, progress func(done, of int)) []install.Check {
	w, err := project.ForCommand(o, args)
	if err != nil {
		e := &examination{Project: project.WithoutMemory(o)}
		e.report(err)
		e.registration()
		return e.checks
	}
	defer w.Close()
	e := &examination{Project: w, view: view.Of(w)}
	e.registration()
	e.files(progress)
	e.briefings()
	e.loadedTwice()
	e.unlisted()
	e.model()
	e.sync()
	e.journal()
	return e.checks
}

// mostProblems keeps a damaged memory from burying the other checks.
const mostProblems = 50

func (e *examination) files(progress func(done, of int)) {
	failed := e.failed
	if e.UnknownAgent() != "" {
		e.report(e.NoSuchAgent(e.UnknownAgent()))
	}
	docs := e.view.Documents(e.Reach(), progress)
	_, captureFaults := e.view.CaptureRules()
	guards, faults := e.view.IndexOf(e.Reach()).Guards(), e.view.IndexOf(e.Reach()).Faults()
	faults = slices.Concat(e.Faults, captureFaults, faults)
	for _, doc := range docs {
		for _, p := range doc.AllProblems() {
			faults = append(faults, p)
		}
	}
	for _, err := range faults[:min(len(faults), mostProblems)] {
		e.report(problem.New(problem.Hint(err), "%s", err.Error())) // none of them is minor here
	}
	if e.failed == failed {
		e.pass("read " + plain.Count(len(docs), "file") + " in " + e.Memory.Abs() +
			", with " + plain.Count(len(guards), "guard"))
	}
}

func (e *examination) briefings() {
	failed, briefings := e.failed, e.view.Briefings()
	for _, name := range append([]string{""}, e.Memory.Agents()...) {
		if b := briefings[name]; b != nil && b.LeftOut[entry.Correction] > 0 {
			left := b.LeftOut[entry.Correction]
			e.report(problem.At(e.Memory.Home(name, entry.Correction).Path, 0,
				"merge or forget some with `"+e.Program+" review`, or raise start under [budget] in heed.toml",
				plain.Number(left)+" of "+plain.Count(left+b.Sections[entry.Correction].Entries, "correction")+
					" do not fit the briefing's budget of "+plain.Count(e.Config.Budget.Start, "token")))
		}
	}
	if e.failed == failed {
		e.pass("every correction fits the briefing")
	}
}

func (e *examination) loadedTwice() {
	imports := client.Imports(e.Memory)
	for _, f := range e.view.Files(e.Reach()) {
		if from, ok := imports[f.Path]; ok && !f.Archived && !f.Carried {
			e.report(problem.At(from.Path, from.Line,
				"remove the import or, for a file under always in heed.toml, take it out there",
				"loads "+f.Path+", which heed injects too, so the agent gets it twice"))
		}
	}
}

// journal tells of the hook's faults. Each is a problem the first time that
// doctor shows it, and then a note for a week.
func (e *examination) journal() {
	const week, most = 7 * 24 * time.Hour, 5
	mark := e.Journal.Mark("examined")
	examined, _ := mark.Last()
	if err := mark.Set(journal.Mark{Time: time.Now()}); err != nil {
		e.report(journal.Unwritable("cannot keep the journal", disk.Cause(err)))
		return
	}
	var shown []string
	for _, r := range slices.Backward(e.Journal.Faults().Read()) {
		if e.Now.Sub(r.Time) < week && len(shown) < most && !slices.Contains(shown, r.Text) {
			shown = append(shown, r.Text)
			e.report(&problem.Problem{
				Err:  errors.New("hook fault on " + r.Time.Local().Format("2006-01-02 15:04") + ": " + r.Text),
				Hint: r.Hint, Minor: r.Time.Before(examined.Time),
			})
		}
	}
	if len(shown) == 0 {
		e.pass("no hook fault in the last week")
	}
	if waiting := store.ForCommand(e.Project).AllWaiting(); len(waiting) > 0 {
		hint := "mend the file that could not be written, or settle a mistyped agent's with `" + e.Program + " review`"
		e.report(problem.New(hint, "the journal holds %s that no file has yet", plain.Count(len(waiting), "entry")))
	}
}

// unlisted names the memory files that have appeared elsewhere in the project.
func (e *examination) unlisted() {
	for _, f := range e.view.Unlisted() {
		hint := "`" + e.Program + " init` lists it under [files] in heed.toml; give it the role off there if it is none"
		text := "looks like a memory file (" + memory.RoleName(f.Role) + "), and is not read"
		e.report(problem.At(f.Path, 0, hint, text).AsMinor())
	}
}
