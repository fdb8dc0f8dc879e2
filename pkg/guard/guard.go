// Package guard decides whether a guard applies to a tool call.
//
// A guard is an action, a [Rule] and any conditions, all of which must hold.
// [Check] refuses one that cannot work. [Judge] tries one on a [Subject], which
// is a call in its surroundings. What a session owes is worked out from its
// [History], to which [Marks] says what each call adds.
//
// The package reads no files and keeps no state: both are passed in.
package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/internal/secret"
	"heed/pkg/memory/entry"
)

// A Verdict says whether a guard applies to a call, and why.
type Verdict struct {
	Applies bool
	// Owes is set if it will stop applying once the session has made a needed call.
	Owes bool
	// Matched is the command, file or tool that the rule matches, if any.
	Matched string
	// Reasons are sentences on the conditions: each that holds, if the guard
	// applies, and otherwise the one that does not.
	Reasons []string
}

// Judge tries a guard that [Check] accepts on a call that has not run yet.
func Judge(g entry.Guard, s *Subject, h History) Verdict {
	var verdict Verdict
	m := s.match(g.Rule)
	for _, p := range m.parts {
		t := trial{guard: g, rule: m.rule, subject: s, part: p, history: h}
		verdict = t.verdict()
		if verdict.Applies {
			break
		}
	}
	return verdict
}

// Check returns the reason why a guard cannot work, or nil.
func Check(g entry.Guard) error {
	if !slices.Contains(entry.Actions(), g.Action) {
		return fmt.Errorf("%q is not an action; write block, before, ask or remind", g.Action)
	}
	written := g.String()
	if strings.Contains(secret.Mask(written), "[masked]") {
		return errors.New("it holds what looks like a secret; match the text around the secret instead")
	}
	r, err := Parse(g.Rule)
	if err != nil {
		return err
	}
	for _, c := range g.Conditions {
		if err := checkCondition(g, r, c); err != nil {
			return err
		}
	}
	switch {
	case plain.Text(written) != written:
		return errors.New("it holds an invisible character")
	case r.kind == stopRule && (g.Action == entry.Ask || g.Action == entry.Remind):
		return fmt.Errorf("the end of a turn is no call to %s about; use block or before with Stop", g.Action)
	}
	return nil
}

func checkCondition(g entry.Guard, r *Rule, c entry.Condition) error {
	if strings.TrimSpace(c.Value) == "" {
		return fmt.Errorf("%s is empty", c.Word)
	}
	if err := checkLine(c.Word, c.Value); err != nil {
		return err
	}
	switch c.Word {
	case entry.Containing, entry.Lacking, entry.Removing:
		if c.Word == entry.Removing && !r.changesFiles() {
			return errors.New("removing is about edits; use it with a rule such as Edit(src/**)")
		}
		return checkPattern(c.Word, c.Value)
	case entry.OnBranch:
		return checkBranches(c.Value)
	case entry.If:
		if r.kind == stopRule {
			return errors.New("if is about the fields of a call, and Stop has none")
		}
		_, err := parseExpression(c.Value)
		return err
	case entry.Needs, entry.Since:
		return checkOwed(g, c)
	}
	return fmt.Errorf("%q is not a condition; write one of %s", c.Word, strings.Join(entry.ConditionWords(), ", "))
}
