package view

import (
	"cmp"
	"slices"
	"time"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// quickSize is how much text can be indexed in a fraction of the hook's time,
// whatever it holds.
const quickSize = 512 << 10

// openIndex leaves out the largest files if reading them outlasts the
// view's patience, so that they do not cost the rest.
func (v *View) openIndex(agent string, files []*memory.File) *index.Index {
	prefix := v.project.Cache.Path("index", agent)
	if v.Patience == 0 {
		return index.Open(prefix, files)
	}
	if x := index.OpenWithin(prefix, files, quickSize); x != nil {
		return x
	}
	copies := make([]*memory.File, len(files)) // the index changes the files that it reads
	for i, f := range files {
		copies[i] = new(*f)
	}
	opened := make(chan func() *index.Index, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				opened <- func() *index.Index { panic(p) } // where the hook can recover from it
			}
		}()
		x := index.Open(prefix, files)
		opened <- func() *index.Index { return x }
	}()
	// The fallback is made halfway, since there would be no time for it at the end.
	halfway, deadline := v.project.Now.Add(v.Patience/2), v.project.Now.Add(v.Patience)
	select {
	case result := <-opened:
		return result()
	case <-time.After(time.Until(halfway)):
	}
	quick, largest := quickest(copies, holdingGuards(copies, deadline))
	fallback := index.Open("", quick)
	select {
	case result := <-opened:
		return result()
	case <-time.After(time.Until(deadline)):
		status, left := "`"+v.project.Program+" status`", plain.Count(len(files)-len(quick), "file")
		left += ", and any guards there,"
		v.project.Fault(problem.At(largest, 0, status+" builds the cache with no time limit",
			"could not be read in time, so the hook works without "+left+" until "+status+" has run once"))
		return fallback
	}
}

// quickest returns the files with guards and as many others as are quick to
// read, corrections first, and the path of the largest file.
func quickest(files []*memory.File, guarded map[string]bool) (quick []*memory.File, largest string) {
	bySize := func(a, b *memory.File) int { return cmp.Compare(a.Stamp.Size, b.Stamp.Size) }
	order := slices.SortedStableFunc(slices.Values(files), func(a, b *memory.File) int {
		return cmp.Or(cmp.Compare(min(a.Role, entry.Rule), min(b.Role, entry.Rule)), bySize(a, b))
	})
	room := int64(quickSize)
	for _, f := range order {
		if f.Stamp.Size <= room || guarded[f.Path] {
			quick, room = append(quick, f), room-f.Stamp.Size
		}
	}
	slices.SortStableFunc(quick, func(a, b *memory.File) int { return cmp.Compare(a.Path, b.Path) })
	return quick, slices.MaxFunc(files, bySize).Path
}
