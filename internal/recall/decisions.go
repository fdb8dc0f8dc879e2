package recall

import (
	"slices"

	"heed/internal/index"
	"heed/internal/search"
)

const (
	decisionPlaces = 20
	routinePlaces  = 5
)

// newestDecisions keeps a run of bare commits from crowding out the decisions
// that have a reason.
func newestDecisions(x *index.Index, timeline *search.Timeline) []index.EntryMeta {
	var walked []index.EntryMeta
	routine, others := 0, 0
	for m := range timeline.Newest(x) {
		if m.Routine {
			routine++
		} else {
			others++
		}
		if !m.Routine || routine <= decisionPlaces {
			walked = append(walked, m)
		}
		if others+min(routine, routinePlaces) == decisionPlaces {
			break
		}
	}
	places := decisionPlaces - others
	return slices.DeleteFunc(walked, func(m index.EntryMeta) bool {
		if m.Routine {
			places--
		}
		return m.Routine && places < 0
	})
}
