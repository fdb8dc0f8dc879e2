package view

import (
	"path/filepath"
	"strings"
	"time"

	"heed/internal/git"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/pkg/guard"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// GuardHistory returns what guards know of the session's calls.
func (v *View) GuardHistory() guard.History { return v.project.Journal.GuardHistory(v.project.Session) }

// EditedFiles returns the paths of the files that the session has changed.
func (v *View) EditedFiles() []string { return v.project.Journal.Edits(v.project.Session).Read() }

// Allowed reports whether a person has let the next call through a correction's guards.
func (v *View) Allowed(id entry.ID) bool {
	p := v.project
	allowance, found := p.Journal.Allowance(id).Last()
	return found && p.Now.Sub(allowance.Time) < journal.AllowanceLasts &&
		(allowance.Session == "" || allowance.Session == p.Session)
}

// Guarded returns the entries of an index that have guards in force, with only
// those of their guards that work.
func (v *View) Guarded(x *index.Index) (entries []*entry.Entry) {
	last := -1
	for _, g := range x.Guards() {
		if meta := x.Meta(g.Entry); meta.Expired(v.project.Today) {
			continue
		}
		if g.Entry != last {
			e := x.Entry(g.Entry)
			e.Guards = nil
			entries, last = append(entries, e), g.Entry
		}
		e := entries[len(entries)-1]
		e.Guards = append(e.Guards, g.Guard)
	}
	return entries
}

func branchAt(dir string) string { return git.Find(dir).Branch() }

func expand(pattern string) []string {
	// A pattern that reaches across folders could list a whole disk.
	if strings.ContainsAny(filepath.Dir(filepath.Dir(pattern)), "*?[") {
		return nil
	}
	paths, _ := filepath.Glob(pattern)
	return paths
}

// linkTarget returns where a path leads, also if its last parts do not exist yet.
func linkTarget(path string) string {
	const mostMissing = 16
	for found, missing := path, 0; missing < mostMissing; found, missing = filepath.Dir(found), missing+1 {
		if target, err := filepath.EvalSymlinks(found); err == nil {
			return filepath.Join(target, path[len(found):])
		}
	}
	return path
}

// holdingGuards returns the paths of the files that may hold guards, which is
// far quicker to tell than to index them. It stops looking at the deadline.
func holdingGuards(files []*memory.File, deadline time.Time) map[string]bool {
	holding := map[string]bool{}
	for _, f := range files {
		if time.Now().After(deadline) {
			break
		}
		if f.CanGuard() && f.Stamp.Size <= quickSize {
			text, _ := f.Text() // the index reports what cannot be read
			holding[f.Path] = reader.MayHoldGuard(text)
		}
	}
	return holding
}
