package guard

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

// MissedMarks returns the marks that a session's edits would have left, had the
// guards been there from its start. A guard is often saved just after the edits
// that it is about.
//
// edited lists the files so far. It is called once for each set of rules, which
// the last of the marks stands for.
func MissedMarks(guards []entry.Guard, h History, s *Subject, edited func() []string) []string {
	var rules strings.Builder
	for _, g := range guards {
		for _, c := range g.Conditions {
			if c.Word == entry.Needs || c.Word == entry.Since {
				rules.WriteString(mark(c.Word, c.Value))
			}
		}
	}
	seen := mark("seen", strconv.FormatUint(xxhash.Sum64String(rules.String()), 36))
	if slices.Contains(h, seen) {
		return nil
	}
	paths := slices.Compact(slices.Sorted(slices.Values(edited())))
	if len(paths) == 0 {
		return nil
	}
	edits := &event.Call{Kind: event.Change, Tool: "Edit"}
	for _, path := range paths {
		edits.Files = append(edits.Files, event.FileChange{Path: path})
	}
	marks := Marks(guards, &Subject{Call: edits, Root: s.Root, Roots: s.Roots, Home: s.Home})
	return append(slices.DeleteFunc(marks, func(m string) bool { return slices.Contains(h, m) }), seen)
}

// EditedBy returns the files that a call which has run may have changed.
func EditedBy(s *Subject) (paths []string) {
	for _, f := range s.fileUses() {
		if !f.reads && f.Path != "" && s.counts(entry.Since, f.step) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}
