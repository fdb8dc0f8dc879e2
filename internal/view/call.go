package view

import (
	"path"
	"path/filepath"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/guard"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Subject returns an event's call with its surroundings.
func (v *View) Subject(e *event.Event) *guard.Subject {
	checkout := v.project.Checkout
	s := &guard.Subject{Call: &e.Call, Root: checkout.Root, Cwd: v.project.Cwd, Home: v.project.Home, Existing: textAt}
	s.Branch, s.Expand, s.Target = branchAt, expand, linkTarget
	if checkout.Linked() {
		s.Roots = append(s.Roots, checkout.Main())
	}
	// The client names files by the way it came, which may be through a link.
	if rel, ok := disk.Within(s.Root, s.Cwd); ok && filepath.IsAbs(e.Cwd) && e.Cwd != s.Cwd {
		root := e.Cwd
		for ; rel != "."; rel = filepath.Dir(rel) {
			root = filepath.Dir(root)
		}
		s.Roots = append(s.Roots, root)
	}
	// A call may name a file of another worktree, also one inside this checkout.
	for _, name := range e.Call.Paths() {
		other := git.Find(filepath.Dir(s.Abs(name)))
		if checkout.Exists() && other.Linked() && other.Root != s.Root && other.Main() == checkout.Main() {
			s.Roots = append(s.Roots, other.Root)
		}
	}
	return s
}

// textAt returns the text of a file that a call is about to write.
func textAt(path string) string {
	text, _ := disk.Read(path, memory.MaxFileSize)
	return text
}

// Holds reports whether the file at an absolute path is part of the memory.
func (v *View) Holds(abs string) bool {
	_, holds := v.project.Memory.Holds(abs)
	return holds
}

// FileAt returns the memory's markdown file at an absolute path, or nil.
func (v *View) FileAt(abs string) *memory.File {
	if !strings.EqualFold(path.Ext(abs), ".md") {
		return nil
	}
	if rel, ok := v.project.Memory.Holds(abs); ok {
		return v.project.Memory.File(rel)
	}
	return nil
}

// CaptureContext returns the means to judge a finished call.
func (v *View) CaptureContext(s *guard.Subject) capture.Context {
	rules, faults := v.CaptureRules()
	v.project.Faults = append(v.project.Faults, faults...)
	return capture.Context{
		Subject: s, Rules: rules, Git: git.Run, Now: v.project.Now, IsMemory: v.Holds,
		MayBeMemoryOnly: func(int) bool { return v.mayHaveCommittedMemory(s.Call.Result.Duration) },
	}
}

// mayHaveCommittedMemory spares most commits a question to git. If the tracked
// memory is as it was when git last called it clean, no commit can have held it.
func (v *View) mayHaveCommittedMemory(within time.Duration) bool {
	m := v.project.Memory
	if !m.Checkout.Exists() || m.Checkout.Root != v.project.Checkout.Root {
		return false
	}
	staged := time.Unix(0, disk.StampAt(filepath.Join(m.Checkout.GitDir, "index")).Changed)
	if v.project.Now.Sub(staged) > within+time.Minute {
		return false // nothing was committed here
	}
	files, _ := m.Files(memory.Everyone, nil, true)
	ignored := m.LogsIgnored()
	args := []string{"status", "--porcelain", "--", m.Dir}
	stamps := disk.StampAt(m.Settings().Abs()).Sum()
	for _, f := range files {
		if !ignored || !m.IsLive(f) {
			stamps += f.Stamp.SumAt(f.Path)
		}
		if f.Role == entry.Core && f.Path == m.Beside(f.Name()) {
			args = append(args, f.Path)
		}
	}
	var clean uint64
	if v.project.Cache.Load("clean", "", &clean) && clean == stamps {
		return false
	}
	if status, err := git.Run(m.Checkout.Root, args...); err == nil && status == "" {
		v.project.Cache.Save("clean", "", stamps)
	}
	return true
}
