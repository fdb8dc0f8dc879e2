package engine

import (
	"slices"
	"strings"

	"heed/internal/search"
	"heed/pkg/memory"
)

// recall answers a prompt with what bears on it, and with what is new.
func (s *step) recall(advice string) {
	const termsKept = 16
	update := s.newUpdate(s.in.Config.Budget.Prompt)
	update.Notes, update.Advice = s.in.Notes(), advice
	update.Query = search.NewQuery(searchable(s.event.Prompt), s.today())
	if !update.Query.Vague() {
		update.Ranking = search.Rank(s.in.Memory.Index(), update.Query)
		update.Meaning = s.in.Memory.PromptMeaning()
		// Only words that the memory has are kept, so none of them is a secret.
		known := update.Ranking.Known
		s.out.Record.Sought = slices.Sorted(slices.Values(known[:min(len(known), termsKept)]))
	}
	s.notePrompt(update.Query)
	s.update(update)
}

// searchable returns a prompt masked, since the words that match are kept, and
// of a pasted log only its two ends.
func searchable(prompt string) string {
	const end = 16 << 10
	if len(prompt) > 2*end {
		prompt = prompt[:end] + " " + prompt[len(prompt)-end:]
	}
	return strings.ReplaceAll(memory.Safe(prompt), "[masked]", " ")
}
