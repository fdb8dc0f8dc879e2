// Package view reads a memory as one agent or person sees it. It changes no memory file.
package view

import (
	"fmt"
	"slices"
	"time"

	"heed/internal/index"
	"heed/internal/keep"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/pkg/capture"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A View is a project's memory, for reading.
type View struct {
	// Patience, if set, is how long to wait for a large memory to be read.
	Patience time.Duration
	// DryRun leaves even the ledger of kept entries as it is.
	DryRun bool

	project  *project.Project
	indexes  map[string]*index.Index
	meanings meanings
	personal *string
	kept     *keep.Outcome
}

// Of returns the view of a project.
func Of(p *project.Project) *View { return &View{project: p, indexes: map[string]*index.Index{}} }

// Scope is [project.Project.Scope].
func (v *View) Scope() string { return v.project.Scope() }

// Name is [project.Project.Name].
func (v *View) Name() string { return v.project.Name() }

// UnknownAgent returns a warning if the name that was given is no agent's.
func (v *View) UnknownAgent() error { return v.project.UnknownAgentWarning() }

// Agents returns the names of the fleet's agents.
func (v *View) Agents() []string { return v.project.Memory.Agents() }

// Files returns the files that an agent, or [memory.Everyone], reads, with the
// entries carried from other branches.
func (v *View) Files(agent string) []*memory.File {
	files, problems := v.project.Memory.Files(agent, v.project.Config.Always, true)
	v.project.Faults = append(v.project.Faults, problems...)
	return v.asTheyHold(agent, files)
}

// asTheyHold adds what the settings and git have for the files of the memory folder.
func (v *View) asTheyHold(agent string, files []*memory.File) []*memory.File {
	files = v.withListed(files, agent)
	return v.withIncoming(agent, v.Kept().Overlay(v.project.Memory, agent, files))
}

// Core returns the agent's core file, or nil.
func (v *View) Core() *memory.File {
	if v.project.UnknownAgent() != "" {
		return nil
	}
	return v.project.Memory.Core(v.Scope())
}

// Index returns the up-to-date index of what the agent reads.
func (v *View) Index() *index.Index { return v.IndexOf(v.Scope()) }

// IndexOf returns the up-to-date index of what an agent, or the fleet, reads.
func (v *View) IndexOf(agent string) *index.Index {
	if v.indexes[agent] == nil {
		v.indexes[agent] = v.openIndex(agent, v.withPersonal(v.Files(agent)))
	}
	return v.indexes[agent]
}

// Refresh releases the indexes, and makes the next look see the files afresh.
func (v *View) Refresh() {
	v.closeMeanings()
	for _, x := range v.indexes {
		x.Close()
	}
	clear(v.indexes)
	v.kept = nil
	v.project.Memory.Reset()
}

// Documents reads the files of an agent, or the fleet's, without the cache.
func (v *View) Documents(agent string, progress func(done, of int)) []*memory.Document {
	files := v.Files(agent)
	docs, failures := make([]*memory.Document, len(files)), make([]error, len(files))
	const batch = 64
	for first := 0; first < len(files); first += batch {
		progress(first, len(files))
		memory.Parallel(min(batch, len(files)-first), func(i int) {
			docs[first+i], failures[first+i] = files[first+i].Read()
		})
	}
	progress(len(files), len(files))
	for _, err := range failures {
		v.project.Fault(err)
	}
	return slices.DeleteFunc(docs, func(d *memory.Document) bool { return d == nil })
}

// Firings counts, for each correction, the sessions in which its guard fired
// and the repeats that could not be counted in its file.
func (v *View) Firings() map[entry.ID]int {
	firings := map[entry.ID]int{}
	for _, f := range v.project.Journal.Firings().Read() {
		firings[f.ID]++
	}
	return firings
}

// Snapshot returns the ids that were kept under a key, if they still are.
func (v *View) Snapshot(key string) ([]entry.ID, bool) { return v.project.Journal.Snapshot(key).Last() }

// SnapshotKept returns when a snapshot was last saved.
func (v *View) SnapshotKept(key string) time.Time { return v.project.Journal.Snapshot(key).Written() }

// CaptureRules returns the operator's rules that work, and why the others do not.
func (v *View) CaptureRules() (rules []capture.Rule, faults []error) {
	for i, c := range v.project.Config.Capture {
		if r, err := capture.NewRule(c.Match, c.Line); err == nil {
			rules = append(rules, r)
		} else {
			path, text := v.project.Memory.Settings().Path, fmt.Sprintf("[[capture]] number %d is off: %v", i+1, err)
			faults = append(faults, problem.At(path, 0, "mend it; the other rules still work", text))
		}
	}
	return rules, faults
}
