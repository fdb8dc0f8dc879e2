package workspace

import (
	"strconv"
	"strings"

	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// CountUse records an injection, for `heed status` and the review. Corrections
// and decisions are in every briefing, so there they say nothing of use.
func (w *Workspace) CountUse(how string, in *inject.Injection) {
	var ids []string
	for _, s := range in.Shown {
		if s.Kind != entry.Correction && s.Kind != entry.Decision && s.Kind != entry.Rule {
			ids = append(ids, s.ID.String())
		}
	}
	// The journal failing is reported when a session starts.
	_ = w.Journal.Usage(w.Now).Add(how, w.Scope(), strconv.Itoa(in.Tokens), strings.Join(ids, " "))
}

// The kinds of record in the journal's firings.
const (
	Fired    = "fired"
	Repeated = "repeated"
)

// Firings counts, for each correction, the sessions in which its guard fired
// and the repeats that could not be counted in its file.
func (w *Workspace) Firings() map[entry.ID]int {
	firings := map[entry.ID]int{}
	for _, r := range w.Journal.Firings().Read() {
		if id, ok := entry.ParseID(r.Field(0)); ok {
			firings[id]++
		}
	}
	return firings
}
