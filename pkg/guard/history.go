package guard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

// A History is all that guards need to know of a session's calls: the
// conditions that they have met, such as "since Edit(*.go)", each listed once
// or twice and the latest last. So it does not grow with the session.
type History []string

func mark(word, rule string) string { return word + " " + rule }

// byCall parts a presumed mark from the key of its call. No rule has a line break.
const byCall = "\n"

// Presumed returns marks that hold until [Undone] is added for the same key.
// They are for a call that has yet to run, and is heard of again only if it fails.
func Presumed(marks []string, key string) (presumed []string) {
	for _, m := range marks {
		presumed = append(presumed, m+byCall+key)
	}
	return presumed
}

// Undone returns the mark that takes back what was [Presumed] of a call.
func Undone(key string) string { return byCall + key }

// With returns the history after a call that left these [Marks].
func (h History) With(marks []string) History {
	h = slices.Clone(h)
	for _, m := range marks {
		met, _, presumed := strings.Cut(m, byCall)
		if met == "" {
			h = slices.DeleteFunc(h, func(old string) bool { return strings.HasSuffix(old, m) })
			continue
		}
		// The mark before a presumed one stays, to count again if that call fails.
		stale := len(h)
		if presumed {
			stale = max(h.last(met), 0)
		}
		kept := slices.DeleteFunc(h[:stale], func(old string) bool { return meets(old, met) })
		h = slices.Concat(kept, h[stale:], History{m})
	}
	return h
}

// last returns where a condition was last met, or -1.
func (h History) last(condition string) int {
	for i, m := range slices.Backward(h) {
		if meets(m, condition) {
			return i
		}
	}
	return -1
}

func meets(mark, condition string) bool {
	met, _, _ := strings.Cut(mark, byCall)
	return met == condition
}

// Marks returns what a call that has run adds to a [History], in order.
func Marks(guards []entry.Guard, s *Subject) []string {
	s.parse()
	return s.marks(guards, s.counts)
}

// counts reports whether a step of a call that has run can meet a condition.
// Of a script that failed, only the last command is known to have done nothing.
// The others may have made a change, and prove no check.
func (s *Subject) counts(word string, step int) bool {
	failed := s.Call.Result.Status == event.Failed
	return !failed || word == entry.Since && step != wholeCall && step < len(s.script)-1
}

// marks lists the needs and since conditions that the steps which count meet.
func (s *Subject) marks(guards []entry.Guard, counts func(word string, step int) bool) []string {
	type met struct {
		mark string
		step int
	}
	var found []met
	tried := map[string]bool{}
	// A command that meets both, such as a formatter, leaves nothing owed.
	for _, word := range [...]string{entry.Since, entry.Needs} {
		for _, g := range guards {
			for _, rule := range g.Values(word) {
				m := mark(word, rule)
				if tried[m] {
					continue
				}
				tried[m] = true
				for _, step := range s.stepsMeeting(word, rule) {
					if counts(word, step) {
						found = append(found, met{m, step})
					}
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b met) int { return cmp.Compare(a.step, b.step) })
	marks := make([]string, len(found))
	for i, m := range found {
		marks[i] = m.mark
	}
	return marks
}

func (s *Subject) stepsMeeting(word, rule string) []int {
	var steps []int
	m := s.match(rule)
	for _, p := range m.parts {
		if !slices.ContainsFunc(p.commands, m.rule.onlyRehearsedBy) {
			steps = append(steps, p.step)
		}
	}
	if word == entry.Since && m.rule.changesFiles() {
		for _, f := range s.fileUses() {
			if f.Path == "" { // as in "find ... -exec sed -i", it may be any file
				steps = append(steps, f.step)
			}
		}
	}
	return steps
}

// onlyRehearsedBy reports whether a command does not do what it names, because
// of an option that the rule does not ask for.
func (r *Rule) onlyRehearsedBy(c command) bool {
	idle := func(o shell.Option) bool {
		return shell.Among(o.Name, "--dry-run --help") && !shell.Among(o.Value, "false none") &&
			!strings.Contains(newWording(strings.Fields(r.specifier)).String(), o.Name)
	}
	// The usual wording lacks the options that stand before a subcommand.
	options := slices.Concat(newWording(c.Program()).options, c.usual[len(c.usual)-1].options)
	return r.specifier != "" && slices.ContainsFunc(options, idle)
}

// owes reports whether a needed call is missing, and says which.
func (t *trial) owes() (holds bool, reason string) {
	// The earlier commands of the same script count too: a needed one only if
	// the guarded one waits for its success.
	h := t.history
	if t.step > 0 {
		h = h.With(t.subject.marks([]entry.Guard{t.guard}, func(word string, step int) bool {
			return step < t.step && (word == entry.Since || t.subject.script[t.step].Awaits(step))
		}))
	}
	last, cause := -1, ""
	since := t.guard.Values(entry.Since)
	for _, rule := range since {
		if at := h.last(mark(entry.Since, rule)); at > last {
			last, cause = at, rule
		}
	}
	if len(since) > 0 && last < 0 {
		return false, "Nothing is owed until the session " + list(since, present, "or") +
			". Then it fires, and says to " + list(t.guard.Values(entry.Needs), imperative, "and") + " first."
	}
	owed := slices.DeleteFunc(t.guard.Values(entry.Needs), func(rule string) bool {
		at := h.last(mark(entry.Needs, rule))
		return at > last || at >= 0 && isAboutFiles(rule)
	})
	switch {
	case len(owed) == 0:
		return false, "The session has done what is needed."
	case cause == "":
		return true, "Still to do: " + list(owed, imperative, "and") + "."
	}
	return true, "Still to do, since the session " + phrase(cause, past) + ": " + list(owed, imperative, "and") + "."
}

// isAboutFiles tells an edit or a read, which counts at any time in a session.
func isAboutFiles(rule string) bool {
	tool, _, _ := strings.Cut(rule, "(")
	return kindOf(strings.TrimSpace(tool)) == fileRule
}

func checkOwed(g entry.Guard, c entry.Condition) error {
	r, err := Parse(c.Value)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", c.Word, err)
	case r.kind == stopRule:
		return fmt.Errorf("%s takes a call, and Stop is none", c.Word)
	case len(g.Values(entry.Needs)) == 0:
		return errors.New("since says from when a call is owed; add needs to say which call")
	case c.Word == entry.Needs && c.Value == g.Rule && g.Action == entry.Block:
		return errors.New("it needs the very call that it blocks, so it could never be satisfied")
	}
	return nil
}
