package recall

import (
	"slices"

	"heed/internal/index"
	"heed/internal/search"
)

const (
	decisionPlaces = 20
	commitPlaces   = 5
)

// newestDecisions keeps a run of commits, which git remembers anyway, from
// crowding out the decisions that somebody chose to record.
func newestDecisions(x *index.Index, timeline *search.Timeline) []index.EntryMeta {
	var walked []index.EntryMeta
	commits, others := 0, 0
	for m := range timeline.Newest(x) {
		if m.Commit {
			commits++
		} else {
			others++
		}
		if !m.Commit || commits <= decisionPlaces {
			walked = append(walked, m)
		}
		if others+min(commits, commitPlaces) == decisionPlaces {
			break
		}
	}
	places := decisionPlaces - others
	return slices.DeleteFunc(walked, func(m index.EntryMeta) bool {
		if m.Commit {
			places--
		}
		return m.Commit && places < 0
	})
}
