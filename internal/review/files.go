package review

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/secret"
	"heed/internal/store"
	"heed/pkg/budget"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// secrets finds them by place. No finding holds the value.
func (r *Review) secrets() (found []*Finding) {
	for _, doc := range r.Docs {
		line, counted := 1, 0
		for _, s := range secret.Find(doc.Text) {
			line, counted = line+strings.Count(doc.Text[counted:s.Offset], "\n"), s.Offset
			f := aboutFile(Secret, doc.File, line, "a secret ("+s.Kind+") is typed into this file; heed masks it, but git does not")
			f.Key = key(Secret, doc.File.Path, secret.Mask(plain.Clip(plain.LineAt(doc.Text, s.Offset), 2000)))
			found = append(found, f)
		}
	}
	return found
}

const (
	maxRules = 5 << 10
	// keptDecisions stay in their log when the older ones are archived.
	keptDecisions = 20
)

func (r *Review) oversized() (found []*Finding) {
	var counter budget.Counter
	limit := r.Project.Config.Review.FileTokens
	for _, doc := range r.Docs {
		file := doc.File
		if doc.Role == entry.Rule && len(doc.Text) > maxRules {
			found = append(found, aboutFile(Oversized, file, 1, fmt.Sprintf("standing rules of %.1f KB, over %s, crowd every briefing", float64(len(doc.Text))/1024, disk.Bytes(maxRules))))
			continue
		}
		if len(doc.Text) <= limit || doc.Role == entry.Daily || file.Carried || r.inArchive(file) {
			continue
		}
		tokens := counter.Tokens(doc.Text)
		if tokens <= limit {
			continue
		}
		f := aboutFile(Oversized, file, 1, fmt.Sprintf("%s tokens, over the limit of %s", plain.Number(tokens), plain.Number(limit)))
		f.weight = tokens
		if old := oldDecisions(doc, limit, &counter); len(old) > 0 {
			// An archive made in a worktree could be thrown away with it.
			if _, own := disk.Within(r.Memory.Root, file.Abs()); !own || r.Memory.Checkout.Linked() && !r.Memory.Plain(file.Path).Exists() {
				continue
			}
			f.Summary += "; " + plain.Count(len(old), "old decision") + " can move to archive/"
			r.repairedBy(f, &Repair{func(...*Finding) error { return r.archive(file, old) }})
		} else {
			f.Summary += "; merge, shorten or split it"
		}
		found = append(found, f)
	}
	return found
}

func (r *Review) inArchive(f *memory.File) bool {
	return f.HoldsOneSaving() || memory.UnderArchive(strings.TrimPrefix(f.Path, r.Memory.Dir))
}

// oldDecisions returns those that leave a log: all but the newest, and as many
// of those as take it down to two thirds of the limit.
func oldDecisions(doc *memory.Document, limit int, counter *budget.Counter) map[entry.ID]bool {
	if doc.Role != entry.Decision {
		return nil
	}
	var dated []*entry.Entry
	for i := range doc.Entries {
		if e := &doc.Entries[i]; !e.Archived && e.Date != 0 { // an undated one would lose its place
			dated = append(dated, e)
		}
	}
	if !doc.NewestFirst {
		slices.Reverse(dated)
	}
	slices.SortStableFunc(dated, func(a, b *entry.Entry) int { return int(b.Date - a.Date) })
	old, stays, tokens := map[entry.ID]bool{}, map[entry.ID]bool{}, 0
	for i, e := range dated {
		if i < keptDecisions {
			tokens += counter.Tokens(doc.Text[e.Start:e.End])
		}
		if i == 0 || i < keptDecisions && tokens < limit*2/3 {
			stays[e.ID] = true
		} else if !stays[e.ID] {
			old[e.ID] = true
		}
	}
	// What leaves may be all that shows how to read the rest, such as the order
	// of day and month. Then the rest leaves too: the archive spells it out.
	if len(old) > 0 {
		for _, e := range doc.File.Parse(doc.Cut(doc.Text, func(e *entry.Entry) bool { return old[e.ID] })).Entries {
			delete(stays, e.ID)
		}
		for i := 0; i < len(dated) && len(stays) > 0; i++ {
			old[dated[i].ID] = true
		}
	}
	return old
}

// archive moves decisions to a new published file. Those that are in one
// already, from `heed commit` or a run that was cut off, are not copied again.
func (r *Review) archive(log *memory.File, old map[entry.ID]bool) error {
	published := map[entry.ID]bool{}
	for _, doc := range r.Docs {
		if doc.Role == entry.Decision && doc.File.Scope == log.Scope && !doc.File.Archived && r.inArchive(doc.File) {
			for _, e := range doc.Entries {
				published[e.ID] = !e.Archived
			}
		}
	}
	copied, err := r.Copy(log, r.Memory.Published(log.Scope, r.Project.Today), func(e *entry.Entry) bool { return old[e.ID] && !published[e.ID] && !e.Archived })
	if err != nil {
		return err
	}
	return r.Cut(log, func(*memory.Document) func(*entry.Entry) bool {
		return func(e *entry.Entry) bool { return old[e.ID] && (copied[e.ID] || published[e.ID]) && !e.Archived }
	})
}

// indexes finds index lines with no file, and files with no line.
func (r *Review) indexes() (found []*Finding) {
	for _, core := range r.Docs {
		if core.Role != entry.Core || core.File.Archived {
			continue
		}
		index, linked := store.ReadTopicIndex(core.Text), map[string]bool{}
		for link := range index.Links() {
			linked[strings.ToLower(path.Join(path.Dir(core.File.Path), link))] = true
		}
		present, forget := map[string]bool{}, r.forgetting(core)
		list := &Repair{func(findings ...*Finding) error {
			var files []*memory.File
			for _, f := range findings {
				files = append(files, r.Memory.File(f.Path))
			}
			return r.IndexTopics(files...)
		}}
		for _, doc := range r.Docs {
			f := doc.File
			if present[strings.ToLower(f.Path)] = true; f.Scope != core.File.Scope || f.Role != entry.Knowledge || f.Archived || linked[strings.ToLower(f.Path)] {
				continue
			}
			if index.Wants(doc) && !strings.Contains(core.Text, f.Name()) {
				found = append(found, r.repairedBy(aboutFile(Index, f, 1, "this file has no line in "+core.File.Path), list))
			}
		}
		for i := range core.Entries {
			e := &core.Entries[i]
			link := memory.Link(e.Text)
			target := path.Join(path.Dir(e.Path), link)
			if link == "" || e.Archived || present[strings.ToLower(target)] || path.IsAbs(link) || strings.HasPrefix(target, "../") || r.Memory.Plain(target).Exists() {
				continue
			}
			found = append(found, r.repairedBy(about(Index, e, "this line points to "+strconv.Quote(link)+", which does not exist"), forget))
		}
	}
	return found
}
