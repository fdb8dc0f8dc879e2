package guard

import (
	"strings"

	"heed/pkg/memory/entry"
)

// Describe says in one plain sentence what a guard does.
func Describe(g entry.Guard) string {
	var clauses []string
	for _, c := range g.Conditions {
		switch c.Word {
		case entry.Containing:
			clauses = append(clauses, "it contains "+code(c.Value))
		case entry.Lacking:
			clauses = append(clauses, "it lacks "+code(c.Value))
		case entry.Removing:
			clauses = append(clauses, "it removes "+code(c.Value))
		case entry.If:
			clauses = append(clauses, code(c.Value))
		}
	}
	if branches := g.Values(entry.OnBranch); len(branches) > 0 {
		clauses = append(clauses, "the branch is "+code(strings.Join(branches, ",")))
	}
	if since := g.Values(entry.Since); len(since) > 0 {
		clauses = append(clauses, "the session "+list(since, past, "or"))
	}
	if needs := g.Values(entry.Needs); len(needs) > 0 {
		clauses = append(clauses, "the agent has yet to "+list(needs, imperative, "or"))
	}
	if len(clauses) == 0 {
		return describeAction(g) + "."
	}
	return describeAction(g) + ", if " + strings.Join(clauses, " and ") + "."
}

func describeAction(g entry.Guard) string {
	call := "a call that " + phrase(g.Rule, present)
	if phrase(g.Rule, present) == "calls "+code(g.Rule) {
		call = "a call of " + code(g.Rule)
	}
	switch {
	case g.Rule == Stop && g.Action == entry.Block:
		return "Holds the agent back at the end of each turn"
	case g.Rule == Stop:
		return "Holds the agent back once at the end of a turn"
	case g.Action == entry.Block:
		return "Denies " + call
	case g.Action == entry.Before:
		return "Pauses once before " + call
	case g.Action == entry.Ask:
		return "Asks you about " + call
	}
	return "Shows the correction with " + call
}

// A tense picks a form of a verb.
type tense int

const (
	imperative tense = iota
	present
	past
)

// phrase words a rule as an act, such as "run `make check`".
func phrase(rule string, t tense) string {
	r, err := Parse(rule)
	verb, object := [...]string{"call", "calls", "called"}, rule
	switch {
	case err != nil || r.specifier == "" || r.field != "":
	case r.kind == commandRule:
		verb = [...]string{"run", "runs", "ran"}
		object = strings.TrimSuffix(strings.TrimSuffix(r.specifier, " *"), ":*")
	case r.changesFiles() && r.specifier == "**":
		return [...]string{"edit", "edits", "edited"}[t] + " a file"
	case r.changesFiles():
		verb, object = [...]string{"edit", "edits", "edited"}, r.specifier
	case r.Tool == "Read":
		verb, object = [...]string{"read", "reads", "read"}, r.specifier
	case r.kind == domainRule:
		verb, object = [...]string{"fetch from", "fetches from", "fetched from"}, r.specifier
	}
	return verb[t] + " " + code(object)
}

func list(rules []string, t tense, conjunction string) string {
	phrases := make([]string, len(rules))
	for i, rule := range rules {
		phrases[i] = phrase(rule, t)
	}
	return strings.Join(phrases, " "+conjunction+" ")
}

func code(text string) string { return "`" + text + "`" }
