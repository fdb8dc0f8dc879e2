package workspace

import (
	"slices"

	"heed/internal/index"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Files returns the files that an agent, or [memory.Everyone], reads, with the
// corrections carried from other branches.
func (w *Workspace) Files(agent string) []*memory.File { return w.files(agent, true) }

func (w *Workspace) files(agent string, days bool) []*memory.File {
	files, problems := w.Memory.Files(agent, w.Config.Always, days)
	w.Faults = append(w.Faults, problems...)
	for _, f := range w.carriedFiles() {
		if memory.Sees(agent, f.Scope) {
			files = append(files, f)
		}
	}
	return files
}

// Index returns the up-to-date index of the workspace's own view.
func (w *Workspace) Index() *index.Index { return w.IndexOf(w.Scope()) }

// Indexed returns [Workspace.Index] if it is at hand, and otherwise nil.
func (w *Workspace) Indexed() *index.Index { return w.indexes[w.Scope()] }

// IndexOf returns the up-to-date index of an agent's view, or the fleet's.
func (w *Workspace) IndexOf(agent string) *index.Index {
	if w.indexes[agent] == nil {
		w.indexes[agent] = w.openIndex(agent, w.Files(agent))
	}
	return w.indexes[agent]
}

// CorrectionsIndex returns an index of only those files that can hold
// corrections, so that a log which has just grown costs a tool call nothing.
func (w *Workspace) CorrectionsIndex() *index.Index {
	files := slices.DeleteFunc(w.files(w.Scope(), false), func(f *memory.File) bool {
		return f.Archived || f.Role != entry.Correction && f.Role != entry.Knowledge
	})
	return w.openIndex(w.Scope(), files).Only(entry.Correction)
}

// Refresh makes the next look see the files afresh, after a write.
func (w *Workspace) Refresh() {
	for _, x := range w.indexes {
		x.Close()
	}
	clear(w.indexes)
	w.Memory.Reset()
}

// Documents reads an agent's view, or the fleet's, without the cache.
func (w *Workspace) Documents(agent string, progress func(done, of int)) []*memory.Document {
	files := w.Files(agent)
	docs, failures := make([]*memory.Document, len(files)), make([]error, len(files))
	const batch = 64
	for first := 0; first < len(files); first += batch {
		progress(first, len(files))
		memory.Parallel(min(batch, len(files)-first), func(i int) { docs[first+i], failures[first+i] = files[first+i].Read() })
	}
	progress(len(files), len(files))
	for _, err := range failures {
		w.Fault(err)
	}
	return slices.DeleteFunc(docs, func(d *memory.Document) bool { return d == nil })
}
