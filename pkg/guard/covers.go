package guard

import (
	"slices"

	"heed/pkg/memory/entry"
)

// Covers reports whether one guard is sure to do all that another does: it has
// the same rule, as strong an action, and conditions that hold at least as often.
func Covers(g, other entry.Guard) bool {
	actions := entry.Actions()
	if g.Rule != other.Rule || slices.Index(actions, g.Action) > slices.Index(actions, other.Action) {
		return false
	}
	for _, word := range entry.ConditionWords() {
		own, others := g.Values(word), other.Values(word)
		switch {
		case len(own) == 0:
		case isAlternative(word):
			if len(others) == 0 || !subset(others, own) {
				return false
			}
		case !subset(own, others):
			return false
		}
	}
	return true
}

// isAlternative reports whether repeating a word widens a guard, since any one
// of its values is enough.
func isAlternative(word string) bool {
	return word == entry.Needs || word == entry.Since || word == entry.OnBranch
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(value string) bool { return !slices.Contains(all, value) })
}
