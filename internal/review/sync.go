package review

import (
	"heed/internal/merge"
	"heed/internal/remote"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// failingSync finds a push or a fetch that failed the last time. No dismissal
// outlasts the review, since the fleet stays apart until it works.
func (r *Review) failingSync() (found []*Finding) {
	for _, failure := range remote.Failures(r.Memory.Checkout) {
		f := &Finding{Kind: Sync, Path: r.Memory.Dir, Line: 1, Summary: failure.Error()}
		f.Key = key(Sync, failure.Error(), r.Project.Now.String())
		if failure.Hint != "" {
			f.Evidence = []string{failure.Hint}
		}
		found = append(found, r.fixedBy(f, "commit", "--push"))
	}
	return found
}

// conflicts finds what a merge has left for a person to choose.
func (r *Review) conflicts() (found []*Finding) {
	otherEdit := map[string]*entry.Entry{}
	for _, doc := range r.Docs {
		for i := range doc.Entries {
			e := &doc.Entries[i]
			switch mark := e.Comment.Get(merge.Conflict); {
			case mark == "" || e.Archived || doc.File.Carried:
			case mark == merge.Deleted:
				f := about(Conflict, e, quote(e)+" was deleted in one clone and changed in another, so it was kept")
				f.Evidence = []string{"To keep it, take conflict:" + mark + " out of its comment."}
				found = append(found, r.fixedBy(f, "forget", f.ID))
			case mark == merge.Guards:
				f := about(Conflict, e, "two clones changed a guard of "+quote(e)+", and both versions hold")
				f.Evidence = []string{e.GuardList(), "Delete one, and take conflict:" + mark + " out of the comment."}
				f.Fix = aboutFile(Conflict, doc.File, e.Line, "").Fix
				found = append(found, f)
			default:
				if other := otherEdit[e.Path+mark]; other != nil {
					found = append(found, r.twoEdits(doc.File, other, e))
				}
				otherEdit[e.Path+mark] = e
			}
		}
	}
	return found
}

func (r *Review) twoEdits(file *memory.File, first, second *entry.Entry) *Finding {
	summary := "two clones edited one entry, and both edits were kept: " + quote(first) + " and " + quote(second)
	f := about(Conflict, second, summary)
	if first.ID == second.ID { // forgetting would take both
		f.Fix = aboutFile(Conflict, file, second.Line, "").Fix
		return f
	}
	for _, e := range []*entry.Entry{first, second} {
		f.Evidence = append(f.Evidence, e.ID.String()+" "+cite(e))
	}
	f.other = first
	return r.fixedBy(f, "forget", f.ID)
}
