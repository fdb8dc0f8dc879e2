package review

import (
	"fmt"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/budget"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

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
			const format = "standing rules of %.1f KB, over %s, crowd every briefing"
			summary := fmt.Sprintf(format, float64(len(doc.Text))/1024, disk.Bytes(maxRules))
			found = append(found, aboutFile(Oversized, file, 1, summary))
			continue
		}
		if len(doc.Text) <= limit || doc.Role == entry.Daily || file.Carried || r.inArchive(file) {
			continue
		}
		tokens, exact := countTokens(&counter, doc.Text, limit)
		if tokens <= limit {
			continue
		}
		summary := plain.Number(tokens) + " tokens, over the limit of " + plain.Number(limit)
		if !exact {
			summary = "about " + summary
		}
		f := aboutFile(Oversized, file, 1, summary)
		f.weight = tokens
		switch old := oldDecisions(doc, limit, &counter); {
		case len(old) == 0:
			f.Summary += "; merge, shorten or split it"
		case r.inWorktree(file):
			continue
		default:
			f.Summary += "; " + plain.Count(len(old), "old decision") + " can move to archive/"
			r.repairedBy(f, &Repair{
				Effect: "move them to archive/, where they are still recalled",
				Make:   func(s *store.Store, _ ...*Finding) error { return r.archive(s, doc, old) },
			})
		}
		found = append(found, f)
	}
	return found
}

// countTokens estimates from its beginning a text whose beginning alone is over the limit.
func countTokens(counter *budget.Counter, text string, limit int) (tokens int, exact bool) {
	const bytesPerToken = 10 // twice what prose has
	if sample := max(limit*bytesPerToken, 32<<10); len(text) > 2*sample {
		if tokens := counter.Tokens(text[:sample]); tokens > limit {
			return int(float64(tokens)*float64(len(text))/float64(sample)/100+1) * 100, false
		}
	}
	return counter.Tokens(text), true
}

func (r *Review) inArchive(f *memory.File) bool {
	return f.HoldsOneSaving() || memory.UnderArchive(strings.TrimPrefix(f.Path, r.Memory.Dir))
}

// inWorktree reports whether a log is the main checkout's while the review runs
// in a worktree. An archive made here could be thrown away with it.
func (r *Review) inWorktree(log *memory.File) bool {
	_, own := disk.Within(r.Memory.Root, log.Abs())
	return !own || r.Memory.Checkout.Linked() && !r.Memory.Plain(log.Path).Exists()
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
	old, stays, tokens := make(map[entry.ID]bool, len(dated)), map[entry.ID]bool{}, 0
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
	if len(old) == 0 {
		return nil
	}
	// What leaves may be all that shows how to read the rest, such as the order
	// of day and month. Then the rest leaves too: the archive spells it out.
	rest := doc.Cut(doc.Text, func(e *entry.Entry) bool { return old[e.ID] })
	for _, e := range doc.File.Parse(rest).Entries {
		delete(stays, e.ID)
	}
	if len(stays) > 0 {
		for _, e := range dated {
			old[e.ID] = true
		}
	}
	return old
}

// archive moves decisions to a new published file. Those that are in one
// already, from `heed commit` or a run that was cut off, are not copied again.
func (r *Review) archive(s *store.Store, log *memory.Document, old map[entry.ID]bool) error {
	scope, published := log.File.Scope, map[entry.ID]bool{}
	for _, doc := range r.Docs {
		if doc.Role == entry.Decision && doc.File.Scope == scope && !doc.File.Archived && r.inArchive(doc.File) {
			for _, e := range doc.Entries {
				published[e.ID] = !e.Archived
			}
		}
	}
	log, err := s.Current(log)
	if err != nil {
		return err
	}
	unpublished := func(e *entry.Entry) bool { return old[e.ID] && !published[e.ID] && !e.Archived }
	copied, err := s.CopyFrom(log, s.Memory.Published(scope, r.Project.Today), unpublished)
	if err != nil {
		return err
	}
	return s.CutFrom(log, func(*memory.Document) func(*entry.Entry) bool {
		return func(e *entry.Entry) bool { return old[e.ID] && (copied[e.ID] || published[e.ID]) && !e.Archived }
	})
}
