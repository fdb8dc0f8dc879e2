package entry

import (
	"slices"
	"strings"
)

// A Guard turns a correction into a check on tool calls: an action, a rule and
// any conditions, all of which must hold. Package guard gives them meaning.
type Guard struct {
	Action Action
	// Rule says which calls are meant. Package guard has its syntax.
	Rule       string
	Conditions []Condition
	// Line is where the guard stands in its file.
	Line int
}

// An Action is what a guard does to a call that it matches.
type Action string

// The actions.
const (
	Block  Action = "block"  // denies it
	Before Action = "before" // denies it once, so that the correction is read first
	Ask    Action = "ask"    // leaves it to the person's approval
	Remind Action = "remind" // lets it run, and shows the correction
)

// Actions lists the actions, the strongest first.
func Actions() []Action { return []Action{Block, Ask, Before, Remind} }

// A Condition narrows a guard. Its word is the same in the file and as a flag.
type Condition struct{ Word, Value string }

// The words of conditions.
const (
	Containing = "containing"
	Lacking    = "lacking"
	Removing   = "removing"
	OnBranch   = "on-branch"
	If         = "if"
	Needs      = "needs"
	Since      = "since"
)

// ConditionWords lists the words in the order in which heed writes them.
func ConditionWords() []string {
	return []string{Containing, Lacking, Removing, OnBranch, If, Needs, Since}
}

// Values returns the values of the guard's conditions that have a word.
func (g Guard) Values(word string) []string {
	var values []string
	for _, c := range g.Conditions {
		if c.Word == word {
			values = append(values, c.Value)
		}
	}
	return values
}

// String returns the guard as it is written after its bullet.
func (g Guard) String() string {
	s := string(g.Action) + ": " + codeSpan(g.Rule)
	for _, c := range g.Conditions {
		s += " " + c.Word + " " + codeSpan(c.Value)
	}
	return s
}

// HasGuard reports whether the entry has a guard, on whatever line.
func (e *Entry) HasGuard(g Guard) bool {
	return slices.ContainsFunc(e.Guards, func(other Guard) bool { return other.String() == g.String() })
}

// GuardList returns the entry's guards on one line.
func (e *Entry) GuardList() string {
	list := make([]string, len(e.Guards))
	for i, g := range e.Guards {
		list[i] = g.String()
	}
	return strings.Join(list, "; ")
}

func codeSpan(s string) string {
	ticks := "`"
	for strings.Contains(s, ticks) {
		ticks += "`"
	}
	if ticks != "`" || strings.HasPrefix(s, " ") && strings.HasSuffix(s, " ") && strings.Trim(s, " ") != "" {
		s = " " + s + " "
	}
	return ticks + s + ticks
}
