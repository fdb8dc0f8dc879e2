package view

import (
	"math"
	"slices"
	"time"

	"heed/internal/index"
	"heed/internal/model"
	"heed/internal/search"
	"heed/pkg/memory/entry"
)

// So many vectors may be made where the cache lacks them; the rest wait for the
// next time. Fifty take about a millisecond. A briefing must never be late,
// a prompt hardly, and a person who searches wants all of the memory.
const forBriefing, forPrompt, forSearch = 500, 5000, math.MaxInt32

// meanings is what a view holds open for ranking by meaning.
type meanings struct {
	opened bool
	model  *model.Model
	all    []*search.Meaning
}

// Model returns the user's model, or nil.
func (v *View) Model() *model.Model {
	if !v.meanings.opened {
		m, err := v.project.OpenModel()
		v.project.Fault(err)
		v.meanings = meanings{opened: true, model: m}
	}
	return v.meanings.model
}

// meaning is nil, and so ranks by words alone, if there is no model.
func (v *View) meaning(x *index.Index, mostVectors int) *search.Meaning {
	if v.Patience > 0 && time.Since(v.project.Now) > v.Patience/2 { // the index has taken the time
		mostVectors = 0
	}
	m := search.NewMeaning(x, v.Model(), mostVectors)
	v.meanings.all = append(v.meanings.all, m)
	return m
}

// PromptMeaning returns the ranker by meaning for a prompt, which may be nil.
func (v *View) PromptMeaning() *search.Meaning { return v.meaning(v.Index(), forPrompt) }

// Search returns the best entries of an index that keep accepts, by words and meaning.
func (v *View) Search(x *index.Index, q *search.Query, limit int, keep func(*index.EntryMeta) bool) []search.Hit {
	defer v.ReportModelDamage()
	return v.meaning(x, forSearch).Search(search.Rank(x, q), q, limit, v.Age(), keep)
}

// ReportModelDamage notes a fault if the model was found damaged while it was in use.
func (v *View) ReportModelDamage() {
	if m := v.meanings.model; m != nil {
		v.project.Fault(v.project.ModelProblem(m.Err()))
	}
}

func (v *View) closeMeanings() {
	for _, m := range v.meanings.all {
		m.Close()
	}
	if v.meanings.model != nil {
		v.meanings.model.Close()
	}
	v.meanings = meanings{}
}

// Restated returns the entry in force that a new one may say again in other
// words, or nil. Those that its words have shown already are passed over.
func (v *View) Restated(added *entry.Entry, shown []*entry.Entry) *entry.Entry {
	if v.Model() == nil {
		return nil
	}
	return v.PromptMeaning().Restated(added, func(m *index.EntryMeta) bool {
		isShown := slices.ContainsFunc(shown, func(e *entry.Entry) bool { return e.ID == m.ID })
		return !isShown && !m.Archived && !m.Expired(v.project.Today)
	})
}
